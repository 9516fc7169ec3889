#include "experiment/external.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>

#include <system_error>

#include "protocol/field_json.hpp"
#include "protocol/json_document.hpp"
#include "protocol/query_line.hpp"
#include "support/output_file.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr std::string_view kMapSlot = "{map}";
constexpr std::string_view kCostsSlot = "{costs}";

std::string command_for(std::string_view pattern, const std::string& map) {
  const std::string quoted =
      fmt::format("'{}{}'", map.starts_with('-') ? "./" : "", fmt::join(split(map, '\''), R"('\'')"));
  if (pattern.find(kMapSlot) == std::string_view::npos && pattern.find(kCostsSlot) == std::string_view::npos)
    return fmt::format("{} {}", pattern, quoted);
  std::string command;
  while (!pattern.empty()) {
    const size_t taken = pattern.starts_with(kMapSlot)     ? kMapSlot.size()
                         : pattern.starts_with(kCostsSlot) ? kCostsSlot.size()
                                                           : 1;
    command += taken == 1 ? pattern.substr(0, 1) : taken == kMapSlot.size() ? quoted : ChildProcess::kFilePath;
    pattern.remove_prefix(taken);
  }
  return command;
}

void write_costs(const Grid& grid, std::FILE* file) {
  for (int row = 0; row < grid.rows(); ++row) {
    std::string line;
    for (int col = 0; col < grid.cols(); ++col)
      fmt::format_to(std::back_inserter(line), "{}{}", grid.cost({row, col}), col + 1 < grid.cols() ? ',' : '\n');
    write_all(file, line, "a temporary file");
  }
}

}  // namespace

ExternalSpec ExternalSpec::parse(std::string_view text) {
  const size_t equals = std::min(text.find('='), text.size());
  ExternalSpec spec{std::string(trim(text.substr(0, equals))),
                    std::string(trim(text.substr(std::min(equals + 1, text.size()))))};
  if (!spec.name.empty() && !spec.command.empty()) return spec;
  throw Error(
      Code::kBadValue,
      phrase("`external` cannot be {}; give a name and a command, as 'mine=python3 solver.py {{costs}}'", quote(text)),
      {{"option", "external"}});
}

ExternalSolver::ExternalSolver(const ExternalSpec& spec, const MapData& map, const Grid& grid, std::atomic<int>& hangs)
    : command_(command_for(spec.command, map.name)),
      patience_(spec.patience),
      coordinates_(map.coordinates()),
      costs_(std::tmpfile(), std::fclose),
      hangs_(hangs) {
  if (!costs_) throw std::system_error(errno, std::generic_category());
  fcntl(fileno(costs_.get()), F_SETFD, FD_CLOEXEC);
  if (spec.command.find(kCostsSlot) != std::string::npos) write_costs(grid, costs_.get());
}

ExternalSolver::Reply ExternalSolver::ask(const Query& query) {
  constexpr int kMostFailuresInARow = 3;
  constexpr int kMostHangsInARow = 2;
  const std::lock_guard lock(mutex_);
  if (hangs_ >= kMostHangsInARow) return {.failure = "it was not asked, as it had hung twice in a row"};
  if (failures_in_a_row_ >= kMostFailuresInARow)
    return {.failure = "it was not asked, as it had failed three times in a row on this map"};
  Reply reply;
  std::string line;
  try {
    const Stopwatch since_launch;
    if (!child_) {
      std::rewind(costs_.get());
      child_.emplace(command_, fileno(costs_.get()));
      // Its first answer includes its starting up, and so is not timed.
      ++asked_;
      read_answer(line = child_->ask(line_for(query), patience_), query, reply);
      reply.answer.prepare_us = since_launch.microseconds();
    }
    ++asked_;
    const std::string question = line_for(query);
    const Stopwatch clock;
    line = child_->ask(question, patience_);
    reply.answer.search_us = clock.microseconds();
    if (reply.answer.prepare_us > 0)
      reply.answer.prepare_us = std::max(1.0, reply.answer.prepare_us - reply.answer.search_us);
    read_answer(line, query, reply);
    failures_in_a_row_ = hangs_ = 0;
    return reply;
  } catch (const ChildProcess::Failure& failure) {
    hangs_ += failure.is_hang ? 1 : 0;
    reply.failure = fmt::format("it {}{}", failure.words,
                                failure.is_hang ? "; it must flush its output after each line"
                                                : "; it must answer every line until its input ends");
  } catch (const Error& error) {
    reply.failure = fmt::format("it printed {}, which is no answer ({}); anything else belongs on standard error",
                                quote(line), Notice{.pattern = error.notice().pattern}.text());
  }
  ++failures_in_a_row_;
  child_.reset();
  return reply;
}

std::string ExternalSolver::line_for(const Query& query) const {
  std::string line;
  JsonWriter json(line);
  write_point(json.begin_object().member("id", asked_).key("start"), coordinates_, query.start);
  query.goals.size() == 1 ? write_point(json.key("goal"), coordinates_, query.goals.front())
                          : write_points(json.key("goals"), coordinates_, query.goals);
  if (!query.via.empty()) write_points(json.key("via"), coordinates_, query.via);
  if (query.within > 0) json.member("within", query.within);
  if (!query.anchor.empty()) json.member("anchor", query.anchor);
  if (query.nearest) json.member("nearest", true);
  if (!query.heading.empty()) json.member("heading", query.heading);
  if (!query.goal_heading.empty()) json.member("goal_heading", query.goal_heading);
  if (query.max_expanded) json.member("max_expanded", query.max_expanded);
  if (query.timeout) json.member("timeout", query.timeout);
  json.end_object();
  return line + '\n';
}

void ExternalSolver::read_answer(std::string_view line, const Query& query, Reply& reply) const {
  const JsonDocument document = parse_claim(line, {});
  const Json& object = *document;
  if (object.contains("id") && object["id"] != asked_)
    throw Error(Code::kBadLine, fmt::format("its id is not {}, that of the query", asked_));
  Claim claim = read_claim(object, coordinates_);
  const auto says = [&](const char* key, const char* value) { return object.contains(key) && object[key] == value; };
  Answer& answer = reply.answer;
  answer.status = (query.max_expanded || query.timeout) && says("status", "budget")         ? Status::kBudget
                  : claim.path.empty() && claim.line.value_or(std::vector<Point>()).empty() ? Status::kNoPath
                  : query.nearest && says("status", "partial")                              ? Status::kPartial
                                                                                            : Status::kFound;
  answer.path = std::move(claim.path);
  answer.cost = claim.cost.value_or(NAN);
  answer.line = claim.line.value_or(std::vector<Point>());
  answer.waypoints_cost = claim.line_cost;
  reply.cost_of_path = claim.cost != claim.line_cost;
  const bool is_bounded =
      says("guarantee", "bounded") && object.contains("bound") && object["bound"].is_number() && object["bound"] >= 1;
  answer.bound = says("guarantee", "optimal") ? std::optional(1.0)
                 : is_bounded                 ? std::optional(object["bound"].get<double>())
                                              : std::nullopt;
  answer.guarantee = !answer.bound ? Guarantee::kNone : answer.bound == 1 ? Guarantee::kOptimal : Guarantee::kBounded;
  reply.has_own_clock = object.contains("search_us") && object["search_us"].is_number() && object["search_us"] > 0;
  if (reply.has_own_clock) answer.search_us = std::min(answer.search_us, object["search_us"].get<double>());
  reply.counts_expansions = object.contains("expanded") && object["expanded"].is_number_unsigned();
  answer.expanded = reply.counts_expansions ? std::min<uint64_t>(object["expanded"].get<uint64_t>(), INT64_MAX) : 0;
}

}  // namespace gridpath
