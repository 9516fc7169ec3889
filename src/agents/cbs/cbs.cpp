// Conflict-based search (Sharon and others, 2015): A* over sets of constraints. In a node, each agent takes its
// quickest path as if it were alone. If two collide, the node splits: in each child, one of them must keep out of the
// way.
//
// A node's estimate is from what each colliding pair must lose, which this same search finds for the two alone (Li and
// others, 2019). A child that costs no more and collides less lends its paths to its parent, which spares the split
// (Boyarski and others, 2015).

#include "agents/cbs/cbs.hpp"

#include <deque>
#include <queue>
#include <ranges>

#include "agents/cbs/splits.hpp"
#include "agents/cbs/vertex_cover.hpp"

namespace gridpath::agents {
namespace {

using Courses = std::vector<const Course*>;

/// What the team's search shares with those of its pairs.
struct Tools {
  Tools(const Team& whole, Referee& limits)
      : team(whole), referee(limits), diagram(whole.roads), finder(whole.roads.size()), splitter(whole, diagram) {}

  bool is_over() {
    return referee.is_over_after(std::exchange(work, 0) + 3 * diagram.take_work() + splitter.take_work(),
                                 bytes + splitter.bytes());
  }

  /// `others` may have this agent's old course too.
  std::optional<Course> find_course(Agent agent, const Constraints& constraints, size_t depth, int least_cost,
                                    const Courses& others) {
    if (!diagram.build(team[agent], constraints, least_cost)) return std::nullopt;
    std::vector<const Path*> paths;
    for (const Course* other : others) {
      if (other->agent != agent) paths.push_back(&other->path);
    }
    const bool is_held_back = std::ranges::count(constraints, Constraint::kArriveLate, &Constraint::kind) > 0;
    return Course{agent, diagram.least_colliding(paths), diagram.narrows(), ++versions, depth, is_held_back};
  }

  std::vector<Collision> collisions_of(const Courses& courses) {
    for (const Course* course : courses) work += course->path.size();
    return finder.find(courses);
  }

  const Team& team;
  Referee& referee;
  Diagram diagram;
  CollisionFinder finder;
  Splitter splitter;
  /// By the versions of two courses.
  std::map<std::pair<uint64_t, uint64_t>, int> pair_delays;
  uint64_t versions = 0;
  uint64_t work = 0;
  size_t bytes = 0;
};

class ConflictSearch {
 public:
  static constexpr int kHopeless = 1'000'000;

  /// `given` are the constraints that the courses were found under.
  ConflictSearch(Tools& tools, Courses courses, Constraints given, bool is_for_pair)
      : tools_(tools), first_courses_(std::move(courses)), is_for_pair_(is_for_pair) {
    Node& root = nodes_.emplace_back(Node{.constraints = std::move(given)});
    for (const Course* course : first_courses_) root.cost += course->cost();
    lower_bound_ = root.bound = root.cost;
    open(root);
  }
  ConflictSearch(const ConflictSearch&) = delete;
  ConflictSearch& operator=(const ConflictSearch&) = delete;
  ~ConflictSearch() { tools_.bytes -= bytes_; }

  /// The courses of the best plan. None if there is none, or if it has to stop first.
  Courses run() {
    constexpr size_t kMostNodesForPair = 40;
    while (!open_.empty() && !tools_.is_over() && (!is_for_pair_ || nodes_.size() <= kMostNodesForPair)) {
      Node& node = *std::get<Node*>(open_.top());
      open_.pop();
      lower_bound_ = node.bound;
      if (!is_for_pair_) tools_.referee.report_bound(tools_.team.cost_of_others + lower_bound_);
      Courses courses = courses_of(node);
      const std::vector<Collision> collisions = tools_.collisions_of(courses);
      node.collisions = collisions.size();
      if (collisions.empty()) return courses;
      if (std::exchange(node.is_estimated, true)) {
        expand(node, courses, collisions);
      } else if (const int delay = estimate(node, courses, collisions); delay < kHopeless) {
        node.bound = std::max(node.bound, node.cost + delay);
        open(node);
      }
    }
    is_exhausted_ = open_.empty();
    if (!is_exhausted_) lower_bound_ = std::get<0>(open_.top());
    return {};
  }

  [[nodiscard]] int64_t lower_bound() const { return lower_bound_; }
  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }

 private:
  /// What differs from its parent.
  struct Node {
    const Node* parent = nullptr;
    size_t depth = 0;
    Constraints constraints{};
    /// Each with its place in the list. A later one replaces an earlier.
    std::vector<std::pair<size_t, const Course*>> courses{};
    int64_t cost = 0;
    int64_t bound = 0;
    size_t collisions = 0;
    bool is_estimated = false;
  };

  /// Among equal bounds, the one nearest to a plan comes first, and then the newest.
  using Entry = std::tuple<int64_t, size_t, int64_t, Node*>;

  void open(Node& node) { open_.emplace(node.bound, node.collisions + (node.bound - node.cost), --openings_, &node); }

  void take_memory(size_t bytes) {
    bytes_ += bytes;
    tools_.bytes += bytes;
  }

  const Course* keep(Course course) {
    take_memory(sizeof(Course) + 64 + course.path.size() * sizeof(Vertex));
    return &courses_.emplace_back(std::move(course));
  }

  [[nodiscard]] Courses courses_of(const Node& node) const {
    Courses courses = first_courses_;
    for (const Node* at = &node; at != nullptr; at = at->parent, ++tools_.work) {
      for (const auto& [place, course] : std::views::reverse(at->courses)) {
        if (courses[place] == first_courses_[place]) courses[place] = course;
      }
    }
    return courses;
  }

  [[nodiscard]] Constraints constraints_on(Agent agent, const Node& node, size_t depth = SIZE_MAX) const {
    Constraints found;
    for (const Node* at = &node; at != nullptr; at = at->parent, ++tools_.work) {
      if (at->depth > depth) continue;
      for (const Constraint& constraint : at->constraints) {
        if (const auto own = constraint.on(agent)) found.push_back(*own);
      }
    }
    return found;
  }

  int estimate(const Node& node, const Courses& courses, std::span<const Collision> collisions) {
    std::map<std::array<size_t, 2>, bool> is_sure;
    for (const Collision& collision : collisions)
      is_sure[collision.between] |= Splitter::sure_delays(collision, courses) == 2;
    if (is_for_pair_) return is_sure.begin()->second ? 1 : 0;
    std::vector<Dependency> dependencies;
    for (const auto& [between, sure] : is_sure) {
      if (tools_.is_over()) break;
      const int delay = std::max(sure ? 1 : 0, pair_delay(node, *courses[between[0]], *courses[between[1]]));
      if (delay == kHopeless) return kHopeless;
      if (delay > 0) dependencies.push_back({between[0], between[1], delay});
    }
    tools_.work += 50 * dependencies.size();
    return least_total_delay(dependencies, courses.size());
  }

  int pair_delay(const Node& node, const Course& one, const Course& other) {
    const auto [known, is_new] = tools_.pair_delays.emplace(std::pair(one.version, other.version), 0);
    if (!is_new) return known->second;
    take_memory(64);
    // Later constraints are left out, as the answer is kept for every branch that has these two courses.
    Constraints given = constraints_on(one.agent, node, one.depth);
    std::ranges::copy(constraints_on(other.agent, node, other.depth), std::back_inserter(given));
    ConflictSearch pair(tools_, {&one, &other}, std::move(given), true);
    pair.run();
    return known->second =
               pair.is_exhausted() ? kHopeless : static_cast<int>(pair.lower_bound()) - one.cost() - other.cost();
  }

  /// Finds new courses for those that break the child's constraints. False if someone has none.
  bool replan(Node& child, Courses courses) {
    for (size_t at = 0; at < courses.size(); ++at) {
      const Course& old = *courses[at];
      const auto is_broken = [&](const Constraint& constraint) {
        const std::optional own = constraint.on(old.agent);
        return own && own->is_broken_by(old.path);
      };
      if (std::ranges::none_of(child.constraints, is_broken)) continue;
      std::optional course =
          tools_.find_course(old.agent, constraints_on(old.agent, child), child.depth, old.cost(), courses);
      if (!course) return false;
      child.cost += course->cost() - old.cost();
      child.courses.emplace_back(at, courses[at] = keep(std::move(*course)));
    }
    child.collisions = tools_.collisions_of(courses).size();
    child.bound = std::max(child.bound, child.cost);
    return true;
  }

  void expand(Node& node, const Courses& courses, std::span<const Collision> collisions) {
    constexpr uint64_t kWorkANode = 300;
    tools_.work += kWorkANode;
    std::vector<Node> children;
    for (Constraints& constraints :
         tools_.splitter.choose(collisions, courses, [&](Agent agent) { return constraints_on(agent, node); })) {
      Node child{&node, node.depth + 1, std::move(constraints), {}, node.cost, node.bound};
      if (!replan(child, courses)) continue;
      if (child.cost == node.cost && child.collisions < node.collisions) return bypass(node, courses, child);
      children.push_back(std::move(child));
    }
    for (Node& child : children) {
      take_memory(sizeof(Node) + 2 * sizeof(Entry) + 64 + child.constraints.size() * sizeof(Constraint));
      open(nodes_.emplace_back(std::move(child)));
    }
  }

  /// The parent takes only the paths: its constraints, and so its other paths of that cost, are what they were.
  void bypass(Node& node, const Courses& courses, const Node& child) {
    for (const auto& [at, better] : child.courses) {
      Course course = *courses[at];
      course.path = better->path;
      node.courses.emplace_back(at, keep(std::move(course)));
    }
    node.collisions = child.collisions;
    open(node);
  }

  Tools& tools_;
  Courses first_courses_;
  bool is_for_pair_;
  std::deque<Node> nodes_;
  std::deque<Course> courses_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  int64_t openings_ = 0;
  int64_t lower_bound_ = 0;
  bool is_exhausted_ = false;
  size_t bytes_ = 0;
};

}  // namespace

Outcome plan_by_cbs(const Team& team, Referee& referee) {
  Tools tools(team, referee);
  std::deque<Course> alone;
  Courses courses;
  for (size_t agent = 0; agent < team.size(); ++agent) {
    if (tools.is_over()) return {};
    courses.push_back(&alone.emplace_back(tools.find_course(static_cast<Agent>(agent), {}, 0, 0, courses).value()));
  }
  ConflictSearch search(tools, courses, {}, false);
  Outcome outcome;
  for (const Course* course : search.run()) outcome.paths.push_back(course->path);
  referee.report_bound(team.cost_of_others + search.lower_bound());
  outcome.is_impossible = search.is_exhausted();
  return outcome;
}

}  // namespace gridpath::agents
