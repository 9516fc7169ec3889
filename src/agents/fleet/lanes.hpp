#pragma once

#include "agents/distances.hpp"
#include "grid/components.hpp"

namespace gridpath::agents {

/// Clockwise from east.
using Heading = unsigned;
inline constexpr std::array<Direction, 4> kHeadings{kEast, kSouth, kWest, kNorth};

/// Four times a vertex, plus a heading, which is 0 for robots that do not turn.
using Pose = uint32_t;
inline Vertex vertex_of(Pose pose) { return pose / 4; }
inline Heading heading_of(Pose pose) { return pose % 4; }
inline Pose pose_of(Vertex vertex, Heading heading) { return 4 * vertex + heading; }
inline Pose turned(Pose pose, unsigned quarters) { return pose_of(vertex_of(pose), (pose + quarters) % 4); }

/// The roads as a fleet uses them. Each move has a weight, which guides robots into lanes.
class Lanes {
 public:
  /// The weight of a turn or a wait, and the least and the most of a move.
  static constexpr int kStep = 4;
  static constexpr int kHeaviest = 63;

  /// For `count`. After it, `order` has the poses that can reach the goal, the nearest first.
  struct Scratch {
    std::array<std::vector<Pose>, kHeaviest + 1> buckets;
    std::vector<Pose> order;
  };

  /// It leaves out the one-way moves into a smaller part of the map, as robots would be lost there.
  Lanes(const World& world, const Roads& roads, bool turning, size_t robots);

  [[nodiscard]] size_t vertices() const { return ahead_.size() / 4; }
  /// Robots for each vertex.
  [[nodiscard]] float density() const { return density_; }
  [[nodiscard]] bool turning() const { return shift_ == 0; }
  /// A move is numbered as the pose that faces its way. `kNowhere` if there is none.
  [[nodiscard]] Vertex ahead(Pose move) const { return ahead_[move]; }
  [[nodiscard]] Vertex behind(Pose after) const {
    return behind_[after] == kNowhere ? kNowhere : vertex_of(behind_[after]);
  }
  /// False only where no way leads from one to the other.
  [[nodiscard]] bool may_lead(Vertex from, Vertex to) const;
  [[nodiscard]] int weight(Pose move) const { return weights_[move]; }
  void set_weight(Pose move, int weight) { weights_[move] = static_cast<uint8_t>(weight); }
  /// How many moves deep in a dead end a vertex is.
  [[nodiscard]] int depth(Vertex vertex) const { return depths_[vertex]; }

  /// Calls `visit(move, the pose after it)`.
  void for_each_move(Pose from, auto visit) const {
    for (Pose move = from; move < from + (turning() ? 1 : 4); ++move) {
      if (ahead_[move] != kNowhere) visit(move, pose_of(ahead_[move], heading_of(from)));
    }
  }

  [[nodiscard]] size_t table_size() const { return ahead_.size() >> shift_; }
  [[nodiscard]] size_t entry(Pose pose) const { return pose >> shift_; }
  /// Fills in a table with the weight of the way from each pose to a goal. False if one is too heavy for that.
  bool count(Vertex goal, Steps* table, Scratch& scratch, std::span<const Vertex> closed = {}) const;

 private:
  void find_dead_ends();
  void find_bays(size_t most);

  const Roads& roads_;
  Components components_;
  /// By vertex, its component; and by component, its vertices.
  std::vector<uint32_t> parts_;
  std::vector<uint32_t> sizes_;
  float density_;
  unsigned shift_;
  std::vector<Vertex> ahead_;
  /// By the pose after a move, its number.
  std::vector<Pose> behind_;
  std::vector<uint8_t> weights_;
  std::vector<int> depths_;
};

/// Weighs the moves by the traffic that so many robots would make between these vertices.
void guide(Lanes& lanes, size_t robots, std::vector<Vertex> stops, uint64_t seed, unsigned threads);

}  // namespace gridpath::agents
