// The C interface: each function checks its pointers, calls `Pathfinder`, and turns any exception into an error.

#ifdef _WIN32
#define GRIDPATH_API __declspec(dllexport)
#else
#define GRIDPATH_API [[gnu::visibility("default")]]
#endif

#include <cstdlib>
#include <cstring>

#include "gridpath/gridpath.h"
#include "planning/checks.hpp"
#include "planning/inside.hpp"
#include "planning/options.hpp"
#include "protocol/layout_json.hpp"
#include "protocol/line_answerer.hpp"
#include "protocol/scenario.hpp"
#include "protocol/settings_json.hpp"

namespace gridpath {
namespace {

static_assert(GRIDPATH_PARTIAL == static_cast<int>(Status::kPartial) &&
              GRIDPATH_NO_GUARANTEE == static_cast<int>(Guarantee::kNone));

/// Cuts between characters, where the text does not fit.
void copy_text(std::string_view text, std::span<char> room) noexcept {
  size_t size = std::min(text.size(), room.size() - 1);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  *std::copy_n(text.begin(), size, room.begin()) = '\0';
}

template <class Call>
auto guarded(gridpath_error* error, Call call) noexcept -> decltype(call()) {
  const auto report = [error](std::string_view code, std::string_view text) {
    if (error == nullptr) return;
    copy_text(code, error->code);
    copy_text(text, error->text);
  };
  try {
    try {
      report("", "");
      return call();
    } catch (const Error& failure) {
      report(name_of(failure.code()), failure.notice().text(json_wording()));
    }
  } catch (const std::bad_alloc&) {
    report("out_of_memory", "out of memory; use a smaller map, or a solver that prepares less");
  } catch (const std::exception& failure) {
    report("system", failure.what());
  }
  return {};
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(Code::kMisuse, fmt::format("the argument '{}' is NULL; pass a pointer", name));
  return pointer;
}

std::vector<Cell> cells_at(const int32_t* numbers, size_t count, const char* name) {
  std::vector<Cell> cells(count);
  for (size_t at = 0; at < count; ++at) cells[at] = {required(numbers, name)[2 * at], numbers[2 * at + 1]};
  return cells;
}

void* allocate(size_t bytes) {
  void* memory = std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

/// The answer, its path and its warnings lie in one block.
gridpath_answer* pack(const Answer& answer) {
  std::string warnings;
  for (const Notice& warning : answer.warnings) warnings.append(warning.text(json_wording())).append(1, '\n');
  const size_t numbers = 2 * answer.path.size();
  auto* packed = static_cast<gridpath_answer*>(
      allocate(sizeof(gridpath_answer) + numbers * sizeof(int32_t) + warnings.size() + 1));
  auto* path = reinterpret_cast<int32_t*>(packed + 1);
  auto* text = reinterpret_cast<char*>(path + numbers);
  *packed = {static_cast<int32_t>(answer.status),
             static_cast<int32_t>(answer.guarantee),
             answer.cost,
             answer.bound.value_or(kUnreachable),
             answer.expanded,
             answer.path.size(),
             path,
             text};
  for (const Cell cell : answer.path) {
    *path++ = cell.row();
    *path++ = cell.col();
  }
  std::memcpy(text, warnings.c_str(), warnings.size() + 1);
  return packed;
}

/// The calls for a field have no room for warnings.
void require_open_goal(const Field& field) {
  if (!field.warnings().empty() && field.warnings().back().code == Code::kBlocked) throw Error(field.warnings().back());
}

void write_step(const Field& field, Cell cell, double* cost, int32_t* next) {
  if (cost != nullptr) *cost = field.cost(cell);
  if (next == nullptr) return;
  const std::optional<Cell> step = field.next(cell);
  next[0] = step ? step->row() : -1;
  next[1] = step ? step->col() : -1;
}

template <class Result>
const Result& result_in(const std::optional<Result>& latest, std::string_view kind) {
  if (latest) return *latest;
  throw Error(Code::kMisuse,
              fmt::format("this search has no {0}; begin one for a {0}, and advance it until it is done", kind));
}

StatsContext context_for(const Map& map, const Options& options) {
  const MapData& data = Inside::of(map);
  return {data, data.coordinates(), rules_of(options), json_wording()};
}

}  // namespace
}  // namespace gridpath

using namespace gridpath;

struct gridpath_finder {  // NOLINT(readability-identifier-naming): C's name.
  gridpath_finder(const Map& map, const Options& options)
      : rows(map.rows()), cols(map.cols()), finder(map, options), lines(finder, context_for(map, options), {}, true) {}

  int rows;
  int cols;
  Pathfinder finder;
  LineAnswerer lines;
};

struct gridpath_search {  // NOLINT(readability-identifier-naming)
  std::variant<Search<Answer>, Search<Field>> search;
  std::optional<Answer> answer{};
  std::optional<Field> field{};
};

const char* gridpath_version() { return GRIDPATH_VERSION; }

gridpath_finder* gridpath_new(int32_t rows, int32_t cols, const double* costs, const char* options,
                              gridpath_error* error) {
  return guarded(error, [&] {
    const JsonDocument document =
        parse_json(options == nullptr || trim(options).empty() ? "{}" : options, {"options", 1});
    const Options parsed = options_in(*document);
    check_map_size(rows, cols);
    const std::span cells(required(costs, "costs"), static_cast<size_t>(rows) * cols);
    std::shared_ptr<MapData> map = Inside::take(Map::from_costs(rows, cols, cells));
    add_json_layout(*map, *document, Coords::kRowCol);
    return new gridpath_finder(Inside::map(std::move(map)), parsed);
  });
}

void gridpath_delete(gridpath_finder* finder) { delete finder; }

int gridpath_prepare(gridpath_finder* finder, gridpath_error* error) {
  return guarded(error, [&] {
    required(finder, "finder")->finder.prepare();
    return 1;
  });
}

gridpath_answer* gridpath_route(gridpath_finder* finder, int32_t start_row, int32_t start_col, int32_t goal_row,
                                int32_t goal_col, gridpath_error* error) {
  return guarded(error, [&] {
    return pack(required(finder, "finder")->finder.route({start_row, start_col}, {goal_row, goal_col}));
  });
}

int gridpath_set(gridpath_finder* finder, int32_t row, int32_t col, double cost, gridpath_error* error) {
  return guarded(error, [&] {
    required(finder, "finder")->finder.set({row, col}, cost);
    return 1;
  });
}

int gridpath_field(gridpath_finder* finder, const int32_t* goals, size_t goal_count, double* costs, int32_t* next,
                   gridpath_error* error) {
  return guarded(error, [&] {
    if (goal_count > kMaxCells)
      throw Error(Code::kOverLimit, "there are more goals than any map has cells; check goal_count");
    const Field field = required(finder, "finder")->finder.field({cells_at(goals, goal_count, "goals")});
    require_open_goal(field);
    for (int row = 0; row < finder->rows; ++row) {
      for (int col = 0; col < finder->cols; ++col) {
        const size_t at = static_cast<size_t>(row) * finder->cols + col;
        write_step(field, {row, col}, costs != nullptr ? costs + at : nullptr,
                   next != nullptr ? next + 2 * at : nullptr);
      }
    }
    return 1;
  });
}

int gridpath_matrix(gridpath_finder* finder, const int32_t* sources, size_t source_count, const int32_t* targets,
                    size_t target_count, double* costs, gridpath_error* error) {
  return guarded(error, [&] {
    check_matrix_size(source_count, target_count);
    const MatrixQuery query{cells_at(sources, source_count, "sources"), cells_at(targets, target_count, "targets")};
    double* const out = required(costs, "costs");
    std::ranges::copy(required(finder, "finder")->finder.matrix(query).cost, out);
    return 1;
  });
}

char* gridpath_ask(gridpath_finder* finder, const char* line, gridpath_error* error) {
  return guarded(error, [&] {
    const LineAnswerer& lines = required(finder, "finder")->lines;
    const std::string_view text = trim(required(line, "line"));
    std::string json;
    LineAnswerer::Scratch scratch;
    if (!text.empty() && !is_scenario_header(text)) lines.answer(text, starts_scenario(text), {"", 1}, scratch, json);
    return static_cast<char*>(std::memcpy(allocate(json.size() + 1), json.c_str(), json.size() + 1));
  });
}

gridpath_search* gridpath_begin(gridpath_finder* finder, const char* line, gridpath_error* error) {
  return guarded(error, [&] {
    QueryLine read;
    parse_query_line(required(line, "line"), {"", 1}, required(finder, "finder")->lines.context().coordinates, {},
                     read);
    // This call has no room for warnings.
    if (!read.warnings.empty()) throw Error(read.warnings.front());
    if (read.advance || read.lists_cells)
      throw Error(Code::kBadLine, R"("advance" and "cells" do not apply to gridpath_begin; leave them out)");
    if (const auto* route = std::get_if<Query>(&read.asked)) return new gridpath_search{finder->finder.begin(*route)};
    if (const auto* field = std::get_if<FieldQuery>(&read.asked))
      return new gridpath_search{finder->finder.begin(*field)};
    throw Error(Code::kUnsupported, "only a route or a field can be spread over calls; give this line to gridpath_ask");
  });
}

int gridpath_advance(gridpath_search* search, double milliseconds, gridpath_error* error) {
  return guarded(error, [&] {
    const auto advance = [&](auto& own, auto& latest) {
      auto result = own.advance(milliseconds);
      if (!result) return GRIDPATH_PENDING;
      latest = std::move(result);
      return GRIDPATH_DONE;
    };
    auto* const route = std::get_if<0>(&required(search, "search")->search);
    if (route != nullptr) return static_cast<int>(advance(*route, search->answer));
    if (advance(std::get<1>(search->search), search->field) == GRIDPATH_PENDING)
      return static_cast<int>(GRIDPATH_PENDING);
    require_open_goal(*search->field);
    return static_cast<int>(GRIDPATH_DONE);
  });
}

gridpath_answer* gridpath_result(const gridpath_search* search, gridpath_error* error) {
  return guarded(error, [&] { return pack(result_in(required(search, "search")->answer, "route")); });
}

int gridpath_step(const gridpath_search* search, int32_t row, int32_t col, double* cost, int32_t* next,
                  gridpath_error* error) {
  return guarded(error, [&] {
    write_step(result_in(required(search, "search")->field, "field"), {row, col}, cost, next);
    return 1;
  });
}

void gridpath_end(gridpath_search* search) { delete search; }

void gridpath_free(void* result) { std::free(result); }
