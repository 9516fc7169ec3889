#pragma once

#include "protocol/line_answerer.hpp"

namespace gridpath::js {

/// What is behind a `Pathfinder` of JavaScript. Each call writes one JSON value. A `line` is that of a batch.
class Finder {
 public:
  /// `request` has the `options`; and the `rows` and `cols` of the doubles in `bytes`, or else those are a file.
  static std::unique_ptr<Finder> open(std::string_view request, std::string bytes, JsonWriter& json);

  Finder(Map map, const Options& options, StatsContext context, QueryDefaults defaults);

  /// `numbers` are the doubles of any estimates. A path in rows and columns, or a field, is attached.
  void ask(std::string_view line, std::string_view numbers, JsonWriter& json);
  /// The same for a bare route, with nothing to parse. JSON takes longer than the fastest searches, so where the answer
  /// differs from the last that this wrote only in its numbers, it writes nothing and returns those: see pathfinder.ts.
  const double* route(Cell start, Cell goal, JsonWriter& json);
  void check(std::string_view line, std::string_view numbers);
  void overlay(std::string_view line, std::string_view numbers, JsonWriter& json);
  /// The answer with all that a page needs to play it; for an empty line, the map alone.
  void replay(std::string_view line, std::string_view numbers, JsonWriter& json);

  /// For a point or a name as JSON: its cells, each with its number, its point and its cost.
  void locate(std::string_view point, JsonWriter& json) const;
  void write_point_of(Cell cell, JsonWriter& json) const;
  /// The map as the text of a file, and what that cannot hold.
  void write_map_as(std::string_view format, JsonWriter& json) const;

  [[nodiscard]] Pathfinder& finder() { return finder_; }
  [[nodiscard]] Cell cell(int number) const {
    const int cols = lines_.context().coordinates.geometry().cols;
    return {number / cols, number % cols};
  }

 private:
  void read(std::string_view line, std::string_view numbers);
  [[nodiscard]] const Query& read_route(std::string_view line, std::string_view numbers);
  [[nodiscard]] bool has_plain_points() const;

  Pathfinder finder_;
  LineAnswerer lines_;
  /// For a path that is attached.
  LineAnswerer pathless_lines_;
  LineAnswerer::Scratch scratch_;
  Query bare_;
  Answer usual_;
  std::array<double, 9> numbers_{};
};

}  // namespace gridpath::js
