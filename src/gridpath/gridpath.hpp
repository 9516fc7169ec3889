#pragma once

// Pathfinding on grids: link gridpath::core. docs/library.md is the manual. Misuse throws `Error`.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gridpath/agents.hpp"
#include "gridpath/cell.hpp"
#include "gridpath/fleet.hpp"
#include "gridpath/layout.hpp"
#include "gridpath/notice.hpp"
#include "gridpath/query.hpp"

namespace gridpath {

// The library's own.
class CostField;
class Engines;
struct Inside;
struct MapData;

/// The library's release, such as "1.2.0".
std::string_view version();

/// Walls, costs and a `Layout`. A map never changes, so a copy is cheap and threads can share it.
class Map {
 public:
  /// `costs` holds numbers of any type, row by row: the cost of entering each cell. `kWall` and infinity are walls.
  template <class Costs = std::initializer_list<double>>
  static Map from_costs(int64_t rows, int64_t cols, const Costs& costs) {
    auto next = std::begin(costs);
    return from_rows(rows, cols, std::size(costs), [&](std::span<double> row) {
      for (double& cost : row) cost = static_cast<double>(*next++);
    });
  }

  /// A copy that has these floors, links and so on too.
  [[nodiscard]] Map with(const Layout& layout) const;
  [[nodiscard]] Layout layout() const;

  /// Of all the floors together.
  [[nodiscard]] int rows() const;
  [[nodiscard]] int cols() const;
  [[nodiscard]] double cost(Cell cell) const;

  /// What its file marked.
  [[nodiscard]] std::optional<Cell> start() const;
  [[nodiscard]] std::vector<Cell> goals() const;
  /// The cells of the objects of this name, in a Tiled map. Throws if there is none.
  [[nodiscard]] std::vector<Cell> find(const std::string& name) const;
  /// What there was to say about its file. Every answer repeats these.
  [[nodiscard]] std::vector<Notice> warnings() const;

  /// For a map whose file has a scale: the cell at a point of the world, and the x and y of a cell's centre.
  [[nodiscard]] Cell cell_at(double x, double y) const;
  [[nodiscard]] Cell cell_at(int floor, double x, double y) const;
  [[nodiscard]] std::array<double, 2> centre(Cell cell) const;

 private:
  friend Inside;
  explicit Map(std::shared_ptr<MapData> data) : data_(std::move(data)) {}
  static Map from_rows(int64_t rows, int64_t cols, size_t count, const std::function<void(std::span<double>)>& fill);

  std::shared_ptr<MapData> data_;
};

/// The command's flags of the same names. Distances are in cells. What is empty takes the solver's default.
struct Options {
  std::string algo = "auto";
  std::string heuristic{};
  std::optional<double> weight{};
  std::string ties{};
  bool reopen = false;

  int moves = 8;
  double diagonal_cost = 1.4142135623730951;
  std::string corners = "never";
  double turn_cost = 0;
  double radius = 0;
  double wall_margin = 0;

  /// A file that keeps prepared data between runs.
  std::string index{};
  /// Threads for preparing and for `Pathfinder::routes`; 0 for every core.
  int jobs = 0;
  /// How many queries will come, if that is known. It lets "auto" prepare sooner for many.
  int64_t expected_queries = 0;

  std::string step_cost = "entered";
  int unit_size = 1;
  /// These are in the unit of the map's heights.
  std::optional<double> max_climb{};
  std::optional<double> max_drop{};
  double climb_cost = 0;

  /// In which neighbours are tried, such as "n,e,s,w".
  std::string order{};

  /// "cell" or "metre".
  std::string cost_per{};
  /// "tobler".
  std::string walk{};
  std::optional<double> max_slope{};
};

struct Edit {
  Cell cell{0, 0};
  double cost = kWall;
};

struct ReachedCell {
  Cell cell{0, 0};
  double cost = 0;
};

/// The answer to a `FieldQuery`. Later edits do not change it.
class Field {
 public:
  /// `kUnreachable` for a wall and for a cell with no route.
  [[nodiscard]] double cost(Cell cell) const;
  /// The first step toward the nearest goal, or back toward `from`. Nothing there, or where there is no route.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;
  /// The index of the goal, or of the cell of `from`, that those steps lead to. Nothing where there is no route.
  [[nodiscard]] std::optional<size_t> goal(Cell cell) const;

  /// How many cells have a cost.
  [[nodiscard]] size_t reached() const;
  /// Those cells, row by row, in time that goes with their number.
  [[nodiscard]] std::vector<ReachedCell> cells() const;
  [[nodiscard]] double search_us() const { return search_us_; }
  [[nodiscard]] const std::vector<Notice>& warnings() const { return warnings_; }

 private:
  friend Inside;
  Field(std::shared_ptr<const CostField> costs, std::vector<Notice> warnings, double search_us)
      : costs_(std::move(costs)), warnings_(std::move(warnings)), search_us_(search_us) {}

  std::shared_ptr<const CostField> costs_;
  std::vector<Notice> warnings_;
  double search_us_;
};

/// A search for an `Answer` or a `Field` that is spread over many calls, and keeps its work through edits. One thread
/// has it at a time. It may outlive its pathfinder.
template <class Result>
class Search {
 public:
  /// Works for about this long. Gives the result once there is one, true of the map as it is in this call. It may be
  /// called again after that, and then mends the result if the map has changed.
  std::optional<Result> advance(double milliseconds);

 private:
  friend class Pathfinder;
  friend Inside;
  struct State;
  explicit Search(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

/// Answers queries on one map. Every call may come from any thread at any time: searches run side by side, and an
/// edit waits for those under way.
class Pathfinder {
 public:
  /// Throws if an option is bad, or if the solver cannot take this map under these rules.
  explicit Pathfinder(Map map, const Options& options = {});
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  ~Pathfinder();

  [[nodiscard]] Answer route(Cell start, Cell goal) const;
  [[nodiscard]] Answer route(const Query& query) const;
  /// The same, into an answer whose memory is used again.
  void route(const Query& query, Answer& answer) const;
  /// In order, on `jobs` threads, or else on those of `Options::jobs`.
  [[nodiscard]] std::vector<Answer> routes(const std::vector<Query>& queries, unsigned jobs = 0) const;
  /// A field that was asked for lately is repaired, and not made anew.
  [[nodiscard]] Field field(const FieldQuery& query) const;
  /// These check the query, and leave all the work to `Search::advance`.
  [[nodiscard]] Search<Answer> begin(const Query& query) const;
  [[nodiscard]] Search<Field> begin(const FieldQuery& query) const;
  /// On the threads of `Options::jobs`.
  [[nodiscard]] CostMatrix matrix(const MatrixQuery& query) const;
  /// Walks a route of your own, and holds it against the cheapest. An empty one says that there is no route.
  [[nodiscard]] Judgement judge(const Query& query, const std::vector<Cell>& path) const;
  /// The same for a line at any angle, which is held against the shortest.
  [[nodiscard]] Judgement judge_line(const Query& query, const std::vector<std::array<double, 2>>& line) const;
  /// The open cells whose centres can be seen from a cell's, within so many cells of it.
  [[nodiscard]] Sight sight(Cell from, double range = kUnreachable) const;
  /// On the threads of `Options::jobs`, for the map as it is when the call begins. `progress` is called on this thread,
  /// up to a hundred times a second.
  [[nodiscard]] AgentsPlan agents(const AgentsQuery& query, const AgentsProgress& progress = {}) const;
  /// Robots that take task after task, on the threads of `Options::jobs`.
  [[nodiscard]] Fleet fleet(const FleetQuery& query) const;

  void set(Cell cell, double cost);
  /// Applies all the edits, or throws and applies none.
  void set(const std::vector<Edit>& edits);
  /// The same for links. Each gives its cost to the map's links that lead its way, or is added if there is none.
  void set_links(const std::vector<Link>& links);
  /// The map as it is now. While it is kept, the next edit copies the cells and prepares again.
  [[nodiscard]] Map map() const;

  /// Throws what `route` would, without searching.
  void check(const Query& query) const;
  /// Does now what the next query would have to do first, and returns its `prepare_us`. `progress` gets the share done.
  double prepare(const std::function<void(double)>& progress = {}) const;  // NOLINT(*-nodiscard)

 private:
  friend Inside;
  std::shared_ptr<Engines> engines_;
};

}  // namespace gridpath
