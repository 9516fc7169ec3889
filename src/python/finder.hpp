#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "protocol/stats_json.hpp"
#include "python/keywords.hpp"
#include "render/scene.hpp"

namespace gridpath::python {

/// What was asked and what came of it, so that it can be drawn later.
template <class Asked, class Result>
struct Reply {
  Asked query;
  Result result;
  /// How many edits had ended by then.
  uint64_t edits;
};
using RouteReply = Reply<Query, Answer>;
using FieldReply = Reply<FieldQuery, Field>;
using PlanReply = Reply<AgentsQuery, AgentsPlan>;

/// A search in slices, and what it was asked. Two threads may have it, so it has a lock.
template <class Asked, class Result>
struct Begun {
  Asked query;
  Search<Result> search;
  std::unique_ptr<std::mutex> mutex = std::make_unique<std::mutex>();
};
using BegunRoute = Begun<Query, Answer>;
using BegunField = Begun<FieldQuery, Field>;

/// A `Pathfinder` that is asked in the user's coordinates. Every call comes with the interpreter held.
class Finder {
 public:
  Finder(const Map& map, const Keywords& keywords);

  /// A point that is None is the map's own.
  [[nodiscard]] Query query(nanobind::handle start, nanobind::handle goal, nanobind::handle keywords) const;
  /// The defaults, with these settings.
  [[nodiscard]] Query query_with(std::span<const Setting> settings) const;
  [[nodiscard]] std::vector<Cell> cells(nanobind::handle points, std::string_view what) const;

  RouteReply route(Query query);
  std::vector<RouteReply> routes(std::vector<Query> queries, unsigned jobs);
  FieldReply field(nanobind::handle keywords);
  BegunRoute begin(Query query);
  BegunField begin_field(nanobind::handle keywords);
  template <class Asked, class Result>
  std::optional<Reply<Asked, Result>> advance(Begun<Asked, Result>& begun, double milliseconds);
  nanobind::object sight(nanobind::handle from, double range);
  CostMatrix matrix(nanobind::handle keywords);
  /// Between areas: lists of masks or points, or else the zones of a file, whose bytes may be given.
  CostMatrix matrix_of_areas(nanobind::handle sources, nanobind::handle targets, nanobind::handle keywords);
  CostMatrix matrix_of_zones(const std::string& path, const std::optional<std::string>& bytes,
                             nanobind::handle keywords);
  PlanReply agents(nanobind::handle starts, nanobind::handle goals, nanobind::handle keywords);
  Fleet fleet(nanobind::handle starts, bool record, nanobind::handle keywords);
  /// As JSON. A start or a goal that is None is the path's own.
  std::string judge(nanobind::handle path, nanobind::handle start, nanobind::handle goal, nanobind::handle keywords,
                    bool is_line);
  void set(std::span<const Cell> cells, std::span<const double> costs);
  void set_links(std::string_view json);
  void prepare();
  [[nodiscard]] Map map() const;

  void draw(const RouteReply& reply, const std::string& path);
  void draw(const FieldReply& reply, const std::string& path);
  void draw(const PlanReply& reply, const std::string& path);
  [[nodiscard]] std::string overlay(const RouteReply& reply) const;

  /// Keeps only what drawing needs. No query may follow.
  void retire();

  [[nodiscard]] const StatsContext& context() const { return context_; }

  /// The warnings that the user has yet to be given. Those that every answer repeats are given once.
  [[nodiscard]] bool has_news() const { return !news_.empty(); }
  void tell(std::span<const Notice> warnings) { news_.insert(news_.end(), warnings.begin(), warnings.end()); }
  std::vector<Notice> take_news() { return std::exchange(news_, {}); }

 private:
  [[nodiscard]] Cell cheapest_start(std::span<const Cell> area, const Query& query) const;
  CostMatrix ask(const MatrixQuery& query);
  void edit(std::span<const Edit> cells, std::span<const Link> links);
  [[nodiscard]] TypedQuery typed_query(nanobind::handle start, nanobind::handle goal, nanobind::handle keywords) const;
  template <class AnyQuery>
  AnyQuery query_from(nanobind::handle keywords, const Query& defaults);
  FieldQuery field_query(nanobind::handle keywords);
  void refuse_maze(const Query& query) const;
  void note(std::span<const Notice> warnings);
  [[nodiscard]] Map map_as_at(uint64_t edits) const;
  [[nodiscard]] Scene scene_for(const RouteReply& reply, const Map& map, bool in_detail) const;

  StatsContext context_;
  Query defaults_;
  Options options_;
  /// One of these two.
  std::optional<Pathfinder> finder_;
  std::shared_ptr<const Map> last_map_;
  /// Shared by all that have retired, which counts them.
  std::shared_ptr<bool> retiree_;
  std::atomic<uint64_t> edits_begun_ = 0;
  std::atomic<uint64_t> edits_ended_ = 0;
  /// The one 2 and the one 3 of an array that otherwise has only 0 and 1.
  std::optional<std::array<Cell, 2>> maze_ends_;
  std::set<std::string> told_;
  std::vector<Notice> news_;
};

}  // namespace gridpath::python
