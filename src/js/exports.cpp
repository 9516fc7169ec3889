// What WebAssembly offers. A call finds its text and its bytes where `reserve` said to put them, and ends in a reply.

#include "experiment/generators.hpp"
#include "formats/writers.hpp"
#include "js/finder.hpp"
#include "js/host.hpp"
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
      text.reserve(1024);
      JsonWriter json(text);
      write(json);
      reply(text.empty() ? "null" : std::string_view(text), false);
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

}  // namespace

/// Null if memory is short.
[[clang::export_name("reserve")]] char* reserve(Input input, size_t size) try {
  // Never so short that it lies within the string, where doubles would not be aligned.
  inputs[input].reserve(sizeof(std::string));
  inputs[input].resize(size);
  return inputs[input].data();
} catch (const std::exception&) {
  return nullptr;
}

[[clang::export_name("about")]] void about() {
  respond([](JsonWriter& json) {
    json.begin_object().member("version", version()).key("solvers").begin_array();
    for (const SolverInfo& solver : registered_solvers()) {
      json.begin_object()
          .member("name", solver.name)
          .member("description", solver.description)
          .key("settings")
          .begin_array();
      for (const auto& [knob, name] : {std::pair(kHeuristicKnob, "heuristic"),
                                       {kWeightKnob, "weight"},
                                       {kTiesKnob, "ties"},
                                       {kReopenKnob, "reopen"},
                                       {kOrderKnob, "order"}}) {
        if ((solver.knobs & knob) != 0) json.value(name);
      }
      if ((solver.supports & kEstimates) != 0) json.value("estimates");
      json.end_array().end_object();
    }
    json.end_array().end_object();
  });
}

[[clang::export_name("generate")]] void generate(int rows, int cols, uint32_t seed) {
  respond([&](JsonWriter& json) {
    const auto kind = static_cast<MapKind>(choose("kind of map", inputs[kText], kMapKindNames));
    check_map_size(std::max(rows, 0), std::max(cols, 0));
    if (rows == 1 && cols == 1)
      throw Error(Code::kBadValue, "one cell has no room for a start and a goal; ask for more");
    json.value(write_json(generate_map({kind, rows, cols, seed, 0.25, false})));
  });
}

[[clang::export_name("open")]] Finder* open_finder() {
  std::unique_ptr<Finder> finder;
  respond([&](JsonWriter& json) {
    finder = Finder::open(inputs[kText], std::move(inputs[kBytes]), json.begin_object());
    json.end_object();
  });
  return finder.release();
}

[[clang::export_name("close")]] void close_finder(Finder* finder) { delete finder; }

[[clang::export_name("ask")]] void ask(Finder* finder) {
  respond([&](JsonWriter& json) { finder->ask(inputs[kText], inputs[kBytes], json); });
}

[[clang::export_name("route")]] void route(Finder* finder, int start_row, int start_col, int goal_row, int goal_col) {
  respond([&](JsonWriter& json) { finder->route({start_row, start_col}, {goal_row, goal_col}, json); });
}

[[clang::export_name("set")]] void set(Finder* finder, int row, int col, double cost) {
  respond([&](JsonWriter& /*json*/) { finder->finder().set({row, col}, cost); });
}

[[clang::export_name("check")]] void check(Finder* finder) {
  respond([&](JsonWriter& /*json*/) { finder->check(inputs[kText], inputs[kBytes]); });
}

[[clang::export_name("prepare")]] void prepare(Finder* finder) {
  respond([&](JsonWriter& json) {
    json.value(finder->finder().prepare([](double share) {
      if (!report_progress(share, 0)) throw Error(Code::kMisuse, "preparing was stopped; call prepare again");
    }));
  });
}

[[clang::export_name("overlay")]] void overlay(Finder* finder) {
  respond([&](JsonWriter& json) { finder->overlay(inputs[kText], inputs[kBytes], json); });
}

[[clang::export_name("replay")]] void replay(Finder* finder) {
  respond([&](JsonWriter& json) { finder->replay(inputs[kText], inputs[kBytes], json); });
}

[[clang::export_name("locate")]] void locate(Finder* finder) {
  respond([&](JsonWriter& json) { finder->locate(inputs[kText], json); });
}

[[clang::export_name("point")]] void point(Finder* finder, int row, int col) {
  respond([&](JsonWriter& json) { finder->write_point_of({row, col}, json); });
}

[[clang::export_name("write")]] void write_map(Finder* finder) {
  respond([&](JsonWriter& json) { finder->write_map_as(inputs[kText], json); });
}

}  // namespace gridpath::js
