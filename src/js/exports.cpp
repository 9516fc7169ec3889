// What WebAssembly offers, of which js.cmake picks. A call finds its text and its bytes where `reserve` said to put
// them, and ends in a reply.

#include "experiment/generators.hpp"
#include "formats/writers.hpp"
#include "js/finder.hpp"
#include "js/host.hpp"
#include "planning/cost_field.hpp"
#include "protocol/settings_json.hpp"
#include "solvers/registry.hpp"
#include "support/option_table.hpp"

namespace gridpath::js {
namespace {

enum Input : uint8_t { kText, kBytes };
std::array<std::string, 2> inputs;

void reply_with_error(std::string_view code, std::string_view message, const Facts& facts) {
  std::string text;
  JsonWriter json(text);
  json.begin_object().member("code", code).member("message", message).key("facts").begin_object();
  for (const auto& [name, fact] : facts) json.member(name, fact);
  json.end_object().end_object();
  reply(text, true);
}

void respond(const std::function<void(JsonWriter&)>& write) noexcept {
  try {
    try {
      std::string text;
      JsonWriter json(text);
      write(json);
      if (!text.empty()) reply(text, false);
    } catch (const Error& error) {
      reply_with_error(name_of(error.code()), error.notice().text(json_wording()), error.notice().facts);
    }
  } catch (const std::bad_alloc&) {
    reply("null", true);
  } catch (const std::length_error&) {
    reply("null", true);
  } catch (const std::exception& error) {
    reply_with_error("system", error.what(), {});
  }
  for (std::string& input : inputs) std::string().swap(input);
}

/// The least window that has every cell which is reached: its top, left, rows and columns. For each of its cells, a
/// cost, the number of the next cell and the index of the goal are attached.
void write_window(const Field& field, JsonWriter& json) {
  const CostField& costs = Inside::of(field);
  int top = costs.rows();
  int left = costs.cols();
  int rows = 0;
  int cols = 0;
  costs.for_each_reached([&](Cell cell, double /*cost*/) {
    top = std::min(top, cell.row());
    left = std::min(left, cell.col());
    rows = std::max(rows, cell.row() + 1);
    cols = std::max(cols, cell.col() + 1);
  });
  rows = std::max(0, rows - top);
  cols = std::max(0, cols - left);
  std::vector<double> cost(static_cast<size_t>(rows) * cols, kUnreachable);
  std::vector<int32_t> next(cost.size(), -1);
  std::vector<int32_t> goal(cost.size());
  costs.for_each_reached([&](Cell cell, double own) {
    const size_t at = static_cast<size_t>(cell.row() - top) * cols + cell.col() - left;
    cost[at] = own;
    if (const std::optional<Cell> step = costs.next(cell)) next[at] = step->row() * costs.cols() + step->col();
    goal[at] = static_cast<int32_t>(costs.goal(cell));
  });
  for (const int number : {top, left, rows, cols, attach_numbers(cost), attach_numbers(next), attach_numbers(goal)})
    json.value(number);
}

}  // namespace

extern "C" {

/// Null if memory is short.
char* js_reserve(Input input, size_t size) try {
  // Never so short that it lies within the string, where doubles would not be aligned.
  inputs[input].reserve(sizeof(std::string));
  inputs[input].resize(size);
  return inputs[input].data();
} catch (const std::exception&) {
  return nullptr;
}

void js_about() {
  respond([](JsonWriter& json) {
    json.begin_object().member("version", version()).key("solvers").begin_array();
    for (const SolverInfo& solver : registered_solvers()) {
      json.begin_object()
          .member("name", solver.name)
          .member("description", solver.description)
          .key("settings")
          .begin_array();
      for (const std::string_view name : settings_heeded_by(solver)) json.value(name);
      if ((solver.supports & kEstimates) != 0) json.value("estimates");
      json.end_array().end_object();
    }
    json.end_array().end_object();
  });
}

void js_generate(int rows, int cols, uint32_t seed) {
  respond([&](JsonWriter& json) {
    const auto kind = static_cast<MapKind>(choose("kind of map", inputs[kText], kMapKindNames));
    check_map_size(std::max(rows, 0), std::max(cols, 0));
    if (rows == 1 && cols == 1)
      throw Error(Code::kBadValue, "one cell has no room for a start and a goal; ask for more");
    json.value(write_json(generate_map({kind, rows, cols, seed, 0.25, false})));
  });
}

Finder* js_open() {
  std::unique_ptr<Finder> finder;
  respond([&](JsonWriter& json) {
    finder = Finder::open(inputs[kText], std::move(inputs[kBytes]), json.begin_object());
    json.end_object();
  });
  return finder.release();
}

void js_close(Finder* finder) { delete finder; }

void js_ask(Finder* finder) {
  respond([&](JsonWriter& json) { finder->ask(inputs[kText], inputs[kBytes], json); });
}

/// Cells are numbered row by row. There is no reply if the numbers that it returns say all.
const double* js_route(Finder* finder, int start, int goal) {
  const double* numbers = nullptr;
  respond([&](JsonWriter& json) { numbers = finder->route(finder->cell(start), finder->cell(goal), json); });
  return numbers;
}

void js_set(Finder* finder, int cell, double cost) {
  respond([&](JsonWriter& /*json*/) { finder->finder().set(finder->cell(cell), cost); });
}

/// The cost, and the number of the next cell or -1; or with `wants_goal`, the index of the goal in its place.
const double* js_step(const Field* field, int number, bool wants_goal) {
  static std::array<double, 2> numbers;
  respond([&](JsonWriter& /*json*/) {
    const int cols = Inside::of(*field).cols();
    const Cell cell(number / cols, number % cols);
    const std::optional<Cell> next = field->next(cell);
    numbers = {field->cost(cell), wants_goal ? static_cast<double>(field->goal(cell).value_or(0))
                                  : next     ? next->row() * cols + next->col()
                                             : -1};
  });
  return numbers.data();
}

void js_copy(const Field* field) {
  respond([&](JsonWriter& json) {
    write_window(*field, json.begin_array());
    json.end_array();
  });
}

void js_drop(const Field* field) { delete field; }

void js_check(Finder* finder) {
  respond([&](JsonWriter& /*json*/) { finder->check(inputs[kText], inputs[kBytes]); });
}

void js_prepare(Finder* finder) {
  respond([&](JsonWriter& json) {
    json.value(finder->finder().prepare([](double share) {
      if (!report_progress(share, 0)) throw Error(Code::kMisuse, "preparing was stopped; call prepare again");
    }));
  });
}

void js_overlay(Finder* finder) {
  respond([&](JsonWriter& json) { finder->overlay(inputs[kText], inputs[kBytes], json); });
}

void js_replay(Finder* finder) {
  respond([&](JsonWriter& json) { finder->replay(inputs[kText], inputs[kBytes], json); });
}

void js_locate(Finder* finder) {
  respond([&](JsonWriter& json) { finder->locate(inputs[kText], json); });
}

void js_point(Finder* finder, int cell) {
  respond([&](JsonWriter& json) { finder->write_point_of(finder->cell(cell), json); });
}

void js_write(Finder* finder) {
  respond([&](JsonWriter& json) { finder->write_map_as(inputs[kText], json); });
}

}  // extern "C"
}  // namespace gridpath::js
