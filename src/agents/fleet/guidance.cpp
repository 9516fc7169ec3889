// Lanes come of a traffic assignment: routes take the lightest ways, a move gets heavier with the traffic that meets it
// head on or crowds its end (after Chen and others, 2024), and the two are repeated until they agree.

#include <cmath>

#include "agents/fleet/lanes.hpp"
#include "support/interruption.hpp"
#include "support/random.hpp"
#include "support/thread_pool.hpp"

namespace gridpath::agents {
namespace {

/// The routes to some goals, from all the stops.
struct Sample {
  void add(const Lanes& lanes, Vertex goal, std::span<const float> stops, Random& random) {
    table.resize(lanes.table_size());
    moves.resize(4 * lanes.vertices());
    passing.assign(lanes.table_size(), 0);
    lanes.count(goal, table.data(), scratch);
    for (size_t at = scratch.order.size(); at-- > 0;) {
      const Pose pose = scratch.order[at];
      const int rest = table[lanes.entry(pose)];
      const float flow = passing[lanes.entry(pose)] + stops[vertex_of(pose)];
      if (rest == 0 || flow == 0) continue;
      std::array<std::pair<Pose, Pose>, 4> best{};
      int count = 0;
      const auto offer = [&](Pose move, Pose next, int weight) {
        best[count % 4] = {move, next};
        count += table[lanes.entry(next)] + weight == rest ? 1 : 0;
      };
      lanes.for_each_move(pose, [&](Pose move, Pose next) { offer(move, next, lanes.weight(move)); });
      for (unsigned turn = 1; lanes.turning() && turn < 4; turn += 2) offer(kNowhere, turned(pose, turn), Lanes::kStep);
      if (count == 0) continue;
      const auto [move, next] = best[random.below(count)];
      passing[lanes.entry(next)] += flow;
      if (move != kNowhere) moves[move] += flow;
      steps += flow;
    }
  }

  Lanes::Scratch scratch;
  std::vector<Steps> table;
  std::vector<float> passing;
  std::vector<float> moves;
  double steps = 0;
};

void weigh(Lanes& lanes, std::span<const float> flows) {
  constexpr float kCrowding = 0.2F;
  // In a crowd there is no room to pass, so lanes must be stricter.
  const float strictness = std::clamp(7 * lanes.density() * lanes.density(), 1.0F, 3.5F);
  const float head_on = 24 * strictness;
  const float most = std::min(8 * strictness, 15.0F);
  for (Pose move = 0; move < flows.size(); ++move) {
    const Vertex to = lanes.ahead(move);
    if (to == kNowhere) continue;
    const std::span leaving = flows.subspan(pose_of(to, 0), 4);
    const float against = leaving[(move + 2) % 4];
    const float steps =
        1 + head_on * against * against + kCrowding * (leaving[0] + leaving[1] + leaving[2] + leaving[3]);
    lanes.set_weight(move, static_cast<int>(std::lround(Lanes::kStep * std::min(steps, most))));
  }
}

}  // namespace

void guide(Lanes& lanes, size_t robots, std::vector<Vertex> stops, uint64_t seed, unsigned threads) {
  constexpr size_t kRoomForAll = 200;
  constexpr size_t kMostPoses = 150'000'000;
  const size_t trees = std::min(10 * robots, kMostPoses / lanes.table_size());
  const size_t rounds = std::min<size_t>(200, trees / 2);
  if (robots * kRoomForAll < lanes.vertices() || rounds < 20) return;
  // Later tasks may lie anywhere.
  for (Random random(seed); stops.size() < 2 * robots;)
    stops.push_back(random.below(static_cast<int>(lanes.vertices())));
  std::vector<float> origins(lanes.vertices());
  for (const Vertex stop : stops) ++origins[stop];

  // Robots a step, on each move.
  std::vector<float> flows(4 * lanes.vertices());
  std::array<Sample, 2> samples;
  ThreadPool pool(std::min<unsigned>(threads, samples.size()));
  for (size_t round = 0; round < rounds; ++round) {
    Interruption::poll();
    weigh(lanes, flows);
    pool.for_each(samples.size(), [&](size_t part, unsigned /*worker*/) {
      Random random(seed + 1 + 2 * round + part);
      for (size_t tree = 0; tree <= trees / rounds / 2; ++tree)
        samples[part].add(lanes, stops[random.below(static_cast<int>(stops.size()))], origins, random);
    });
    const double steps = std::exchange(samples[0].steps, 0) + std::exchange(samples[1].steps, 0);
    const double scale = static_cast<double>(robots) / std::max(steps, 1.0);
    for (Pose move = 0; move < flows.size(); ++move) {
      const double sampled =
          scale * (std::exchange(samples[0].moves[move], 0) + std::exchange(samples[1].moves[move], 0));
      flows[move] += static_cast<float>((sampled - flows[move]) * 5 / static_cast<double>(rounds));
    }
  }
}

}  // namespace gridpath::agents
