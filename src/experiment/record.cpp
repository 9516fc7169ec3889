#include "experiment/record.hpp"

#include <fmt/format.h>

#include "protocol/json_document.hpp"
#include "protocol/json_writer.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr int kSchema = 1;
constexpr int64_t kMostShards = 1'000'000;

/// The one list of a record's keys, for writing and for reading. Those that are not `required` are left out when empty.
template <class Self, class Visit>
void for_each_field(Self& record, Visit visit) {
  constexpr bool kRequired = true;
  visit("map", record.map, kRequired);
  visit("scenario", record.scenario, !kRequired);
  visit("query", record.query, kRequired);
  visit("solver", record.solver, kRequired);
  visit("status", record.status, kRequired);
  visit("reason", record.reason, !kRequired);
  visit("bound", record.bound, kRequired);
  visit("cost", record.cost, kRequired);
  visit("waypoints_cost", record.waypoints_cost, !kRequired);
  visit("optimum", record.optimum, kRequired);
  visit("ratio", record.ratio, kRequired);
  visit("expanded", record.expanded, kRequired);
  visit("search_us", record.search_us, kRequired);
  visit("search_us_spread", record.search_us_spread, kRequired);
  visit("search_us_error", record.search_us_error, !kRequired);
  visit("prepare_us", record.prepare_us, kRequired);
  visit("fault", record.fault, !kRequired);
  visit("rows", record.rows, kRequired);
  visit("cols", record.cols, kRequired);
  visit("queries", record.queries, kRequired);
  visit("map_hash", record.map_hash, kRequired);
  visit("map_index", record.map_index, kRequired);
  visit("maps", record.maps, kRequired);
  visit("solver_index", record.solver_index, kRequired);
  visit("solvers", record.solvers, kRequired);
  visit("run", record.run, kRequired);
  visit("workload", record.workload, !kRequired);
  visit("settings", record.settings, !kRequired);
  visit("external", record.external, !kRequired);
  visit("own_clock", record.own_clock, !kRequired);
  visit("by_line", record.by_line, !kRequired);
}

template <class T>
void read_value(const Json& json, T& field) {
  if (std::is_integral_v<T> && !std::is_same_v<T, bool> && !json.is_number_unsigned())
    throw Error(Code::kBadLine, "a count in it is not a whole number");
  json.get_to(field);
}

template <class T>
void read_value(const Json& json, std::optional<T>& field) {
  json.is_null() ? field.reset() : read_value(json, field.emplace());
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  const auto parts = split(text, '/');
  const int64_t number = parse_integer(parts.front()).value_or(0);
  const int64_t count = parse_integer(parts.back()).value_or(0);
  if (parts.size() != 2 || number < 1 || number > count || count > kMostShards) {
    throw Error(
        Code::kBadLine,
        fmt::format("{} is no shard; write K/N, with K from 1 to N and N up to 1,000,000, as in 2/8", quote(text)));
  }
  return {static_cast<size_t>(number), static_cast<size_t>(count)};
}

std::string write_record(const Record& record) {
  std::string line;
  JsonWriter json(line);
  json.begin_object().member("schema", kSchema);
  for_each_field(record, [&]<class T>(std::string_view key, const T& field, bool required) {
    if (required || field != T{}) json.member(key, field);
  });
  json.member("shard", fmt::format("{}/{}", record.shard.number, record.shard.count));
  if (!record.thumbnail.empty()) json.list("thumbnail", record.thumbnail);
  json.end_object();
  return line += '\n';
}

Record parse_record(std::string_view line, const Place& place) {
  const JsonDocument document = parse_json(line, place);
  const Json& json = *document;
  const auto not_a_record = [&](std::string_view cause) {
    return error_at(place, Code::kBadLine,
                    phrase("this is no record of 'gridpath compare `records`' ({}); name a file that it wrote", cause));
  };
  if (!json.is_object() || !json.contains("run") || !json.contains("schema")) throw not_a_record("keys are missing");
  if (json["schema"] != kSchema)
    throw error_at(place, Code::kBadLine, "this record is from a later gridpath; upgrade to read it");
  Record record;
  try {
    for_each_field(record, [&](const char* key, auto& field, bool required) {
      if (required || json.contains(key)) read_value(json.at(key), field);
    });
    record.shard = Shard::parse(json.at("shard").get<std::string>());
    record.thumbnail = json.value("thumbnail", record.thumbnail);
  } catch (const Json::exception&) {
    throw not_a_record("a key is missing or has the wrong type");
  } catch (const Error& error) {
    throw not_a_record(error.notice().pattern);
  }
  const bool within_limits =
      record.solvers <= kMostSolvers && record.maps <= kMostMaps && record.queries <= kMostQueries;
  if (!within_limits || record.map_index >= record.maps || record.solver_index >= record.solvers ||
      record.query >= record.queries) {
    throw not_a_record("a number is out of range");
  }
  return record;
}

}  // namespace gridpath
