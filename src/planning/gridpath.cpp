// The public classes, which hand their work on.

#include "gridpath/gridpath.hpp"

#include "grid/grid_builder.hpp"
#include "planning/asks/in_slices.hpp"
#include "planning/checks.hpp"
#include "planning/cost_field.hpp"
#include "planning/inside.hpp"
#include "planning/layout.hpp"
#include "planning/options.hpp"
#include "support/sort.hpp"
#include "support/text.hpp"
#include "support/thread_pool.hpp"

namespace gridpath {
namespace {

template <class Pointer>
auto& unless_moved(const Pointer& pointer, const char* what) {
  if (pointer) return *pointer;
  throw Error(Code::kMisuse, fmt::format("this {} has been moved from; use the one that it was moved to", what));
}

Coordinates world_of(const MapData& map) {
  if (map.frame.world) return map.coordinates(Coords::kWorld);
  throw Error(Code::kUnsupported, "this map has no scale, and so no world coordinates; use rows and columns");
}

}  // namespace

std::string_view version() { return GRIDPATH_VERSION; }

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 6> kNames{"found",        "no_path", "start_blocked",
                                                   "goal_blocked", "partial", "budget"};
  return name_in(kNames, status);
}

std::string_view name_of(Guarantee guarantee) {
  constexpr std::array<std::string_view, 3> kNames{"optimal", "bounded", "none"};
  return name_in(kNames, guarantee);
}

const MapData& Inside::of(const Map& map) { return unless_moved(map.data_, "Map"); }
const CostField& Inside::of(const Field& field) { return unless_moved(field.costs_, "Field"); }
Engines& Inside::of(const Pathfinder& finder) { return unless_moved(finder.engines_, "Pathfinder"); }

std::shared_ptr<MapData> Inside::take(Map map) {
  of(map);
  return std::move(map.data_);
}

Map Map::from_rows(int64_t rows, int64_t cols, size_t count, const std::function<void(std::span<double>)>& fill) {
  check_map_size(rows, cols);
  if (std::cmp_not_equal(count, rows * cols)) {
    throw Error(Code::kBadValue,
                fmt::format("a map of {}x{} has {}, but there {} {}; give one for each cell, row by row", rows, cols,
                            counted(rows * cols, "cell"), count == 1 ? "is" : "are", counted(count, "cost")));
  }
  Grid::Builder builder(rows, cols);
  std::vector<double> costs(cols);
  for (int row = 0; row < rows; ++row) {
    fill(costs);
    builder.set_row<double>(row, costs, [row](double cost, size_t col) { return checked_cost(cost, {row, col}); });
  }
  return Inside::map(MapData{builder.finish()});
}

Map Map::with(const Layout& layout) const {
  MapData map = Inside::of(*this).copy();
  add_layout(map, layout);
  return Inside::map(std::move(map));
}

Layout Map::layout() const { return layout_of(Inside::of(*this)); }

int Map::rows() const { return Inside::of(*this).grid.rows(); }
int Map::cols() const { return Inside::of(*this).grid.cols(); }

double Map::cost(Cell cell) const {
  require_on_map(cell, rows(), cols(), "cell");
  return data_->grid.cost(cell);
}

std::optional<Cell> Map::start() const {
  const Marks& marks = Inside::of(*this).marks;
  if (marks.second_start) throw Error(*marks.second_start);
  return marks.start;
}

std::vector<Cell> Map::goals() const { return Inside::of(*this).marks.goals; }
std::vector<Cell> Map::find(const std::string& name) const {
  const MapData& map = Inside::of(*this);
  if (!map.frame.names) throw Error(Code::kBadValue, "this map has no named objects; only a Tiled map has them");
  return map.coordinates().find_all(name, "point");
}

std::vector<Notice> Map::warnings() const { return Inside::of(*this).warnings; }
Cell Map::cell_at(double x, double y) const { return world_of(Inside::of(*this)).find(Point{x, y}, "point"); }

Cell Map::cell_at(int floor, double x, double y) const {
  return world_of(Inside::of(*this)).find(FloorPoint{1.0 * floor, x, y}, "point");
}

std::array<double, 2> Map::centre(Cell cell) const {
  require_on_map(cell, rows(), cols(), "cell");
  return world_of(*data_).to_point(cell);
}

double Field::cost(Cell cell) const {
  const CostField& costs = Inside::of(*this);
  require_on_map(cell, costs.rows(), costs.cols(), "cell");
  return costs.cost(cell);
}

std::optional<Cell> Field::next(Cell cell) const {
  return cost(cell) == kUnreachable ? std::nullopt : costs_->next(cell);
}

std::optional<size_t> Field::goal(Cell cell) const {
  return cost(cell) == kUnreachable ? std::nullopt : std::optional(costs_->goal(cell));
}

size_t Field::reached() const { return Inside::of(*this).reached(); }

std::vector<ReachedCell> Field::cells() const {
  std::vector<ReachedCell> cells;
  Inside::of(*this).for_each_reached([&](Cell cell, double cost) { cells.push_back({cell, cost}); });
  sort_all(cells, std::ranges::less(), &ReachedCell::cell);
  return cells;
}

template <>
struct Search<Answer>::State : RouteInSlices {
  std::shared_ptr<Engines> engines;
};

template <>
struct Search<Field>::State : FieldInSlices {
  std::shared_ptr<Engines> engines;
};

template <class Result>
std::optional<Result> Search<Result>::advance(double milliseconds) {
  const Stopwatch clock;
  require_amount("milliseconds", milliseconds);
  State& state = unless_moved(state_, "Search");
  return state.advance({*state.engines, state.query()}, [&] { return clock.microseconds() >= milliseconds * 1e3; });
}

template class Search<Answer>;
template class Search<Field>;

size_t Inside::bytes_of(const Search<Answer>& search) { return search.state_->bytes(); }
size_t Inside::bytes_of(const Search<Field>& search) { return search.state_->bytes(); }

double CostMatrix::operator()(size_t source, size_t target) const {
  if (source < rows && target < cols && cost.size() == rows * cols) return cost[source * cols + target];
  throw Error(Code::kMisuse, fmt::format("the matrix has {} and {}, and so no cost at ({}, {}); count both from 0",
                                         counted(rows, "source"), counted(cols, "target"), source, target));
}

Pathfinder::Pathfinder(Map map, const Options& options)
    : engines_(std::make_shared<Engines>(Inside::take(std::move(map)), options)) {}
Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

Answer Pathfinder::route(Cell start, Cell goal) const { return route(Query{start, {goal}}); }

Answer Pathfinder::route(const Query& query) const {
  Answer answer;
  route(query, answer);
  return answer;
}

void Pathfinder::route(const Query& query, Answer& answer) const {
  ask_route({Inside::of(*this), query, need_of(query)}, query, answer, nullptr);
}

std::vector<Answer> Pathfinder::routes(const std::vector<Query>& queries, unsigned jobs) const {
  for (size_t at = 0; at < queries.size(); ++at) {
    try {
      check(queries[at]);
    } catch (const Error& error) {
      Notice notice = error.notice();
      notice.pattern.insert(0, fmt::format("in the query at index {}, ", at));
      notice.facts["query"] = std::to_string(at);
      throw Error(notice);
    }
  }
  std::vector<Answer> answers(queries.size());
  ThreadPool(std::min<size_t>({jobs > 0 ? jobs : Inside::of(*this).threads(), kMostThreads, queries.size()}))
      .for_each(queries.size(), [&](size_t at, unsigned /*worker*/) { route(queries[at], answers[at]); });
  return answers;
}

Field Pathfinder::field(const FieldQuery& query) const { return ask_field({Inside::of(*this), query}, query); }

Search<Answer> Pathfinder::begin(const Query& query) const {
  using State = Search<Answer>::State;
  return Search<Answer>(std::make_shared<State>(State{{{Inside::of(*this), query}, query}, engines_}));
}

Search<Field> Pathfinder::begin(const FieldQuery& query) const {
  using State = Search<Field>::State;
  return Search<Field>(std::make_shared<State>(State{{{Inside::of(*this), query}, query}, engines_}));
}

CostMatrix Pathfinder::matrix(const MatrixQuery& query) const { return ask_matrix({Inside::of(*this), query}, query); }

Judgement Pathfinder::judge(const Query& query, const std::vector<Cell>& path) const {
  return ask_judge(Inside::of(*this), query, path);
}

Judgement Pathfinder::judge_line(const Query& query, const std::vector<Waypoint>& line) const {
  return ask_judge(Inside::of(*this), query, std::span(line));
}

Sight Pathfinder::sight(Cell from, double range) const { return ask_sight({Inside::of(*this), Query()}, from, range); }

AgentsPlan Pathfinder::agents(const AgentsQuery& query, const AgentsProgress& progress) const {
  return ask_agents(Inside::of(*this), query, progress);
}

// These change what is behind the pointer.
// NOLINTBEGIN(readability-make-member-function-const)
void Pathfinder::set(Cell cell, double cost) { Inside::of(*this).edit(std::array{Edit{cell, cost}}, {}); }
void Pathfinder::set(const std::vector<Edit>& edits) { Inside::of(*this).edit(edits, {}); }
void Pathfinder::set_links(const std::vector<Link>& links) { Inside::of(*this).edit({}, links); }
// NOLINTEND(readability-make-member-function-const)

Map Pathfinder::map() const { return Inside::map(Inside::of(*this).map()); }
void Pathfinder::check(const Query& query) const {
  std::vector<Notice> warnings;
  check_route({Inside::of(*this), query}, query, warnings);
}

double Pathfinder::prepare(const std::function<void(double)>& progress) const {
  return Inside::of(*this).prepare(progress);
}

}  // namespace gridpath
