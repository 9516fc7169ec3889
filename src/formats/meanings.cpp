#include "formats/meanings.hpp"

#include "formats/heights.hpp"
#include "grid/grid_builder.hpp"
#include "planning/layout.hpp"

#include <algorithm>
#include <cstring>

namespace gridpath {
namespace {

/// `else` takes every number and blank that the legend leaves. It spares the characters that have a meaning anyway,
/// and what a file itself declares to be missing.
std::optional<Meaning> legends_meaning(const Legend& legend, Value value, bool convention_has_one) {
  if (const auto own = legend.find(value)) return own;
  const bool spared = convention_has_one && (value.kind() == Value::kCharacter || value.kind() == Value::kNoData);
  return spared ? std::nullopt : legend.otherwise(value);
}

class Painter {
 public:
  Painter(const Cells& cells, const Convention& convention, const Legend& legend)
      : cells_(cells),
        convention_(convention),
        legend_(legend),
        builder_(cells.rows(), cells.cols()),
        values_(cells.cols()) {
    kind_of_byte_.fill(Grid::kIrregularKind);
  }

  MapData paint() {
    for (int row = 0; row < cells_.rows(); ++row) {
      const uint8_t* bytes = cells_.bytes(row);
      if (bytes == nullptr || !paint_known_bytes(row, bytes)) paint_values(row, bytes);
    }
    MapData map{builder_.finish(), std::move(marks_)};
    add_layout(map, {.one_way = std::move(arrows_)});
    return map;
  }

  /// How many cells each value marked by the convention, and not by the legend.
  [[nodiscard]] const std::map<std::pair<Mark, Value>, size_t>& built_in_marks() const { return built_in_marks_; }

 private:
  bool paint_known_bytes(int row, const uint8_t* bytes) {
    Grid::Kind* kinds = builder_.row(row);
    std::transform(bytes, bytes + values_.size(), kinds, [&](uint8_t byte) { return kind_of_byte_[byte]; });
    return std::memchr(kinds, Grid::kIrregularKind, values_.size()) == nullptr;
  }

  void paint_values(int row, const uint8_t* bytes) {
    cells_.read(row, values_);
    for (int col = 0; col < cells_.cols(); ++col) {
      const Value value = values_[col];
      Known& known = recent_[std::bit_cast<uint64_t>(value) * 0x9E3779B97F4A7C15 >> 56];
      if (known.value != value) known = {value, look_up(value, {row, col})};
      builder_.row(row)[col] = Grid::kWallKind;
      builder_.set(row, col, known.meaning.cost);
      if (known.meaning.mark != Mark::kNone) {
        marks_.add(known.meaning.mark, {row, col}, cells_.place({row, col}, value));
        if (!legends_meaning(legend_, value, true)) ++built_in_marks_[{known.meaning.mark, value}];
      } else if (known.meaning.arrow != kNoDirection) {
        arrows_.push_back({{row, col}, std::string(kArrowNames[known.meaning.arrow])});
      } else if (bytes != nullptr) {
        kind_of_byte_[bytes[col]] = builder_.row(row)[col];
      }
    }
  }

  [[nodiscard]] std::optional<Meaning> meaning_of(Value value) const {
    if (legend_.empty()) return convention_.meaning_of(value);
    const bool spares = value.kind() != Value::kNumber && convention_.meaning_of(value);
    const auto own = legends_meaning(legend_, value, spares);
    return own ? own : convention_.meaning_of(value);
  }

  [[nodiscard]] Meaning look_up(Value value, Cell cell) const try {
    if (const auto meaning = meaning_of(value)) return *meaning;
    if (value == Value::of_character('\t')) {
      throw Error(Code::kBadMap,
                  phrase("a tab is no cell; remove it, or pass `input_format=csv` if tabs separate the cells"));
    }
    const Census unknown(cells_, [&](Value other) { return !meaning_of(other); });
    const std::string legend = unknown.legend_to_fill_in();
    const bool to_fill_in = legend.find("=?") != std::string::npos;
    const bool looks_like_arrow =
        value.kind() == Value::kCharacter && std::u32string_view(U"<>^v").find(value.which()) != std::string::npos;
    throw Error(
        Code::kAmbiguousMap,
        phrase("nothing says what is meant by {}, first in the cell {},{}; {} `legend={}`{}{}", unknown.in_words(),
               cell.row(), cell.col(), to_fill_in ? "unless that is a slip, fill in" : "for missing data, pass", legend,
               to_fill_in ? " with wall, floor, start, goal or a cost" : "",
               looks_like_arrow ? ", or for a one-way cell up, right, down or left" : convention_.other_remedy),
        {{"legend", legend}});
  } catch (const Error& error) {
    throw placed(error, cells_.place(cell, value));
  }

  struct Known {
    Value value{Value::kLabel};
    Meaning meaning;
  };

  const Cells& cells_;
  const Convention& convention_;
  const Legend& legend_;
  Grid::Builder builder_;
  std::vector<Value> values_;
  Marks marks_;
  std::vector<OneWay> arrows_;
  std::map<std::pair<Mark, Value>, size_t> built_in_marks_;
  /// By a hash of the value.
  std::array<Known, 256> recent_{};
  /// The kind that a byte stands for, once it has been met; `kIrregularKind` if it needs more thought.
  std::array<Grid::Kind, 256> kind_of_byte_{};
};

void doubt_marks(const Painter& painter, const Legend& legend, Warnings& warnings) {
  // Several goals are a feature, but a letter in dozens of cells is more likely the name of some ground.
  constexpr size_t kMostGoalLetters = 11;
  for (const auto& [kind, count] : painter.built_in_marks()) {
    const auto [mark, value] = kind;
    const std::string_view name = mark == Mark::kStart ? "start" : "goal";
    const std::string shown =
        value.kind() == Value::kNumber ? "the number " + key_of(value) : "the letter " + key_of(value);
    const bool mixed =
        std::ranges::count(painter.built_in_marks(), mark, [](const auto& entry) { return entry.first.first; }) > 1;
    if (legend.gives(mark)) {
      report(warnings, guess::kBuiltInMark, name, shown, counted(count, "cell"), key_of(value));
    } else if (mixed || count > (mark == Mark::kGoal && value.kind() == Value::kCharacter ? kMostGoalLetters : 1)) {
      report(warnings, guess::kManyMarks, counted(count, "cell"), name, shown, key_of(value));
    }
  }
}

/// Whoever calls one of 0 and 1 floor most likely means the other for a wall.
void doubt_bits(const Cells& cells, const Convention& convention, const Legend& legend, Warnings& warnings) {
  for (const int named : {0, 1}) {
    const Value other = Value::of_number(1 - named);
    if (legend.find(Value::of_number(named)) != kFloor || legends_meaning(legend, other, false) ||
        convention.meaning_of(other) != kFloor)
      continue;
    const Census rest(cells, [&](Value value) { return !legends_meaning(legend, value, true); });
    if (rest.of(other) == 0) continue;
    // Among other costs, it is one too.
    if (rest.of(other) < rest.numbers && convention.meaning_of(Value::of_number(4))) {
      report(warnings, guess::kOtherBit, named, 1 - named);
      continue;
    }
    throw Error(
        Code::kAmbiguousMap,
        phrase("the legend makes {0} floor, and {1} would be floor too; add `legend={1}=wall`, or `legend={1}=floor`",
               named, 1 - named));
  }
}

std::optional<Meaning> number_meaning(Value value, std::optional<Values> values) {
  const double number = value.number();
  switch (value.kind()) {
    case Value::kNumber: break;
    case Value::kEmpty: return kFloor;
    case Value::kNull: return values == Values::kCosts ? Meaning{kWall} : kFloor;
    case Value::kNoData: return Meaning{kWall};
    default: return typed_meaning(value);
  }
  if (values == Values::kCosts) return as_cost(number);
  if (!values) return std::isinf(number) ? std::optional(Meaning{kWall}) : std::nullopt;
  if (number == 0 || number == 1) return Meaning{1 - number};
  if (number == 2 || number == 3) return Meaning{1, number == 2 ? Mark::kStart : Mark::kGoal};
  return std::nullopt;
}

std::optional<Values> guess_values(const Census& census) {
  const bool fits_walls = census.of(0) + census.of(1) + census.of(2) + census.of(3) == census.numbers;
  const bool has_floor = census.of(0) + census.of(Value(Value::kNull)) > 0;
  // A sheet that leaves its floor empty has no zeros either.
  if (fits_walls && (has_floor || (census.of(Value(Value::kEmpty)) > 0 && census.of(2) <= 1))) return Values::kWalls;
  if (census.least > 0) return Values::kCosts;
  return std::nullopt;
}

/// In an occupancy grid or a costmap 0 is free, and reading it as costs would turn it inside out.
bool may_be_occupancy(const Census& census) {
  return census.of(0) * 2 >= census.numbers || census.most <= 1 || census.most == 100 ||
         (census.most >= 253 && census.most <= 255);
}

/// The quick way for a cost surface, which needs no census. Nothing unless every cell is a cost or has no data, and
/// some cost is too high for any other reading.
std::optional<Grid> read_plain_costs(const Cells& cells) {
  Grid::Builder builder(cells.rows(), cells.cols());
  std::vector<Value> values(cells.cols());
  std::vector<double> costs(cells.cols());
  for (int row = 0; row < cells.rows(); ++row) {
    cells.read(row, values);
    bool is_plain = true;
    for (size_t col = 0; col < values.size(); ++col) {
      const bool is_wall = values[col] == Value(Value::kNoData);
      costs[col] = is_wall ? kWall : values[col].number();
      is_plain &= is_wall || is_valid_cost(costs[col]);
    }
    if (!is_plain) return std::nullopt;
    builder.set_row<double>(row, costs, [](double cost, size_t /*col*/) { return cost; });
  }
  Grid grid = builder.finish();
  return grid.dearest() > 3 ? std::optional(std::move(grid)) : std::nullopt;
}

}  // namespace

std::optional<Meaning> typed_meaning(Value value) {
  if (value.number() >= 1 && value.number() <= 9) return Meaning{value.number()};
  if (value.kind() != Value::kCharacter) return std::nullopt;
  const auto among = [&](std::u32string_view characters) {
    return characters.find(value.which()) != std::u32string_view::npos;
  };
  if (among(U"#█")) return Meaning{kWall};
  if (among(U". \u00A0")) return kFloor;
  if (among(U"SsA")) return Meaning{1, Mark::kStart};
  if (among(U"GgEeB")) return Meaning{1, Mark::kGoal};
  return std::nullopt;
}

void refuse_staggered(std::span<const Line> lines, const ReadOptions& options) {
  if (!options.layout.hex.empty() || options.is_part || options.is_layer || !is_staggered(lines)) return;
  const bool is_odd = lines[1].text.find_first_not_of(' ') > lines[0].text.find_first_not_of(' ');
  throw Error(
      Code::kAmbiguousMap,
      phrase(
          "every other row is indented, as hexagons are drawn; pass `hex={}`, or line the rows up if they are squares",
          is_odd ? "odd-r" : "even-r"));
}

MapData give_meanings(const Cells& cells, const Convention& convention, const Legend& legend, Warnings warnings) {
  Painter painter(cells, convention, legend);
  MapData map = painter.paint();
  for (const std::string& key : legend.shadowed_keys()) report(warnings, guess::kShadowedKey, quote(key));
  doubt_marks(painter, legend, warnings);
  doubt_bits(cells, convention, legend, warnings);
  map.warnings = std::move(warnings);
  return map;
}

MapData give_numbers_meanings(const Cells& cells, const ReadOptions& options, const Legend& legend, Warnings warnings) {
  const std::optional<Values> values = options.values;
  if (values == Values::kHeights) return take_as_heights(cells, legend, std::move(warnings));
  if (std::optional<Grid> grid = values != Values::kWalls && legend.empty() ? read_plain_costs(cells) : std::nullopt)
    return {.grid = std::move(*grid), .warnings = std::move(warnings)};
  const Census census(cells, [&](Value value) { return legend.empty() || !legends_meaning(legend, value, true); });
  const std::optional<Values> meant = values ? values : guess_values(census);
  Convention convention{[meant](Value value) { return number_meaning(value, meant); }};
  if (meant != Values::kCosts && census.numbers > 0 && !may_be_occupancy(census) && (!meant || census.most > 3)) {
    convention.other_remedy =
        phrase(", or pass `values=costs` if each is a cost and 0 and below are walls, or `values=heights`");
  }
  if (const size_t blanks = census.of(Value(Value::kEmpty)))
    report(warnings, guess::kBlanks, counted(blanks, "empty cell"));
  if (const size_t nulls = census.of(Value(Value::kNull)))
    report(warnings, meant == Values::kCosts ? guess::kNulls : guess::kNullsAsFloor, counted(nulls, "cell"));
  if (!values && meant == Values::kCosts && census.most <= 1 && census.least < 0.25)
    report(warnings, guess::kProbabilities);

  MapData map = give_meanings(cells, convention, legend, std::move(warnings));
  if (meant == Values::kWalls && map.marks.second_start && census.of(2) > 1) {
    map.marks.second_start->pattern += phrase(", or say what 2 means with `legend`");
  }
  if (meant == Values::kWalls && census.of(0) + census.of(1) == census.numbers && census.of(1) > 0) {
    map.blocked_hint = phrase("if 1 means floor in this matrix, pass `values=costs`");
  }
  return map;
}

}  // namespace gridpath
