#pragma once

#include "protocol/fleet_lines.hpp"
#include "protocol/pending_searches.hpp"
#include "protocol/query_line.hpp"
#include "protocol/stats_json.hpp"

namespace gridpath {

/// Turns one line of a batch into one line of JSON: an answer, an acknowledged edit or an error. Threads may share it.
class LineAnswerer {
 public:
  enum class Outcome : uint8_t { kAnswered, kEdited, kWrongAnswer, kRefused };

  /// One thread's memory, which afterwards holds the answer, and what was wrong with it or with the line.
  struct Scratch {
    /// To those of an answer that is no route, which `answer` then has too.
    void add_line_warnings(std::vector<Notice>& warnings) {
      warnings.insert(warnings.begin(), line.warnings.begin(), line.warnings.end());
      answer.warnings = warnings;
    }

    QueryLine line;
    Answer answer;
    Notice complaint;
    /// For a caller that takes a field as it is: it is left here, and its cells are not written.
    bool keeps_field = false;
    std::optional<Field> field;
    AgentsProgress progress;
  };

  /// `as_published` says whether walls and costs are the file's own, so that a scenario's lengths can hold.
  LineAnswerer(Pathfinder& finder, StatsContext context, QueryDefaults defaults, bool as_published)
      : finder_(finder), context_(std::move(context)), defaults_(std::move(defaults)), as_published_(as_published) {}

  [[nodiscard]] const StatsContext& context() const { return context_; }
  [[nodiscard]] const QueryDefaults& defaults() const { return defaults_; }

  /// Appends the JSON to `out`, with no line end. `is_row` is for a row of a scenario.
  Outcome answer(std::string_view line, bool is_row, const Place& place, Scratch& scratch, std::string& out) const;
  /// Adds the members of the answer to `scratch.line`, which has been read. Throws where `answer` would write an error.
  void answer_read(Scratch& scratch, JsonWriter& json) const;

 private:
  Outcome answer_row(std::string_view line, const Place& place, Scratch& scratch, JsonWriter& json) const;
  Outcome answer_json(std::string_view line, const Place& place, Scratch& scratch, JsonWriter& json) const;
  void write_answer(const Query& query, Scratch& scratch, JsonWriter& json) const;
  void write_answer(const FieldQuery& query, Scratch& scratch, JsonWriter& json) const;
  void write_answer(const MatrixQuery& query, Scratch& scratch, JsonWriter& json) const;
  void write_answer(const RouteToJudge& asked, Scratch& scratch, JsonWriter& json) const;
  void write_answer(const Team& team, Scratch& scratch, JsonWriter& json) const;
  void write_answer(const FleetOrders& orders, Scratch& scratch, JsonWriter& json) const;
  void write_answer(const Viewpoint& viewpoint, Scratch& scratch, JsonWriter& json) const;
  void write_answer(const MapEdits& edits, Scratch& scratch, JsonWriter& json) const;

  Pathfinder& finder_;
  StatsContext context_;
  QueryDefaults defaults_;
  bool as_published_;
  mutable PendingSearches<Answer> routes_;
  mutable PendingSearches<Field> fields_;
  mutable NamedFleets fleets_;
};

}  // namespace gridpath
