#include "render/overlay.hpp"

#include <fmt/format.h>

#include <climits>
#include <set>

#include "formats/source.hpp"
#include "formats/writers.hpp"
#include "render/chart.hpp"
#include "render/palette.hpp"
#include "render/text_layout.hpp"
#include "support/text.hpp"

namespace gridpath {
namespace {

constexpr std::string_view kReset = "\x1b[0m";

/// Of the 256 colours that nearly every terminal has, the nearest.
int terminal_colour(Colour colour) {
  const auto level = [](int value) { return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40; };
  const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
  if (most - least < 24) return 232 + std::clamp((colour.green - 3) / 10, 0, 23);
  return 16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue);
}

/// Foreground and background.
using Ink = std::pair<int, int>;

Ink ink_for(char symbol, float dearness, float order) {
  const auto pair = [](Colour text, Colour ground) { return Ink(terminal_colour(text), terminal_colour(ground)); };
  switch (symbol) {
    case 'S': return pair(kPaper, kStartColour);
    case 'G':
    case 'X': return pair(kPaper, kGoalColour);
    case 'o': return pair(kInk, kRouteColour);
    case 'x':
    case '#': return pair(kFaintInk, kWallColour);
    case '*': return pair(order > 0.7F ? kPaper : kInk, order_colour(order));
    default: break;
  }
  if (kArrowSymbols.find(symbol) != std::string_view::npos)
    return order >= 0 ? ink_for('*', dearness, order) : pair(kInk, mix(kFloorColour, kDearestColour, dearness));
  if (symbol >= 'a' || symbol == '+') return pair(kPaper, kLinkColour);
  return pair(kFaintInk, mix(kFloorColour, kDearestColour, dearness));
}

std::string escape(Ink ink) { return fmt::format("\x1b[38;5;{};48;5;{}m", ink.first, ink.second); }

std::string legend(const MapData& map) {
  const auto sample = [](char symbol, float shade) {
    return fmt::format("{}{}{}", escape(ink_for(symbol, shade, shade)), symbol, kReset);
  };
  std::string ramp;
  for (const float order : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) ramp += sample('*', order);
  return fmt::format("{} start  {} goal  {} route  {} expanded, first to last  {} wall  {}{} terrain{}{}\n",
                     sample('S', 0), sample('G', 0), sample('o', 0), ramp, sample('#', 0), sample('2', 0.2F),
                     sample('9', 1), lettered_links(map).empty() ? "" : fmt::format("  {} link", sample('a', 0)),
                     map.topography.barred ? fmt::format("  {} one way", sample('>', 0)) : "");
}

/// The share of walls that makes a block one. A wall one cell thick must show, but scattered ones must not fill the
/// map.
float wall_threshold(const Blocks& view) {
  double walls = 0;
  double mixed = 0;
  for (const Blocks::Block& block : view.blocks) {
    if (block.walls == 1) continue;
    walls += block.walls;
    ++mixed;
  }
  return static_cast<float>(std::min(0.5, std::max(0.5 / view.scale, 1.2 * walls / std::max(mixed, 1.0))));
}

/// The nearest digit where digits can show the map's costs; else their place in its range.
char terrain_symbol(const Grid& grid, float dearness) {
  const bool digits_do = grid.dearest() >= 1.5 && grid.dearest() <= 9;
  return ascii_symbol(digits_do ? grid.cheapest() + dearness * (grid.dearest() - grid.cheapest()) : 1 + 8 * dearness);
}

TextLayout layout_for(const Blocks& view, const OverlayStyle& style) {
  Geometry shown = view.geometry;
  shown.rows = view.rows;
  shown.cols = view.cols;
  // Hexagons take twice the room.
  if (view.scale > 1 || 2 * view.cols > style.width.value_or(2 * view.cols)) shown.hex = Hex::kNone;
  return {shown, style.width};
}

/// Writes "[1]", "[2]" and so on over expanded cells, as near to the middle of each tile as there is room. Returns
/// where.
std::vector<bool> number_tiles(const Panel& panel, const Blocks& view, std::string& symbols) {
  std::vector<bool> is_written(symbols.size());
  for (size_t number = 0;
       const auto& [first_step, window] : view.scale == 1 ? panel.tiles() : std::vector<Trace::Visit>()) {
    const std::string label = fmt::format("[{}]", ++number);
    const auto width = static_cast<int>(label.size());
    std::pair<int, size_t> best(INT_MAX, 0);
    for (int row = 0; row < window.rows; ++row) {
      for (int col = 0; col + width <= window.cols; ++col) {
        const size_t at = view.index(window.cell(row, col));
        if (symbols.compare(at, width, std::string(width, '*')) != 0) continue;
        best = std::min(best, {std::abs(2 * row - window.rows) + std::abs(2 * col + width - window.cols), at});
      }
    }
    if (best.first == INT_MAX) continue;
    symbols.replace(best.second, width, label);
    std::fill_n(is_written.begin() + static_cast<ptrdiff_t>(best.second), width, true);
  }
  return is_written;
}

/// One for each block.
std::string symbols_of(const Scene& scene, const Panel& panel, const Blocks& view, std::span<const float> order) {
  const float threshold = wall_threshold(view);
  std::string symbols(view.blocks.size(), '#');
  for (size_t at = 0; at < symbols.size(); ++at) {
    if (view.blocks[at].walls < threshold)
      symbols[at] = order[at] >= 0 ? '*' : terrain_symbol(scene.map().grid, view.blocks[at].dearness);
  }
  const Grid& grid = scene.map().grid;
  for (size_t at = 0; scene.map().topography.barred && at < grid.index_count(); ++at) {
    const Direction arrow = scene.map().topography.arrow_at(at);
    if (arrow != kNoDirection && grid.kinds()[at] != Grid::kWallKind)
      symbols[view.index(grid.cell_at(at))] = kArrowSymbols[arrow];
  }
  const auto put_badges = [&](Symbol symbol, char letter) {
    for (const Badge& badge : panel.badges) {
      if (badge.symbol == symbol) symbols[view.index(badge.cell)] = letter;
    }
  };
  put_badges(Symbol::kAvoid, 'x');
  for (const Track& track : panel.tracks) {
    for (const Cell cell : track.cells) symbols[view.index(cell)] = 'o';
  }
  std::set<size_t> lettered;
  for (const auto& [cell, label, kind] : link_ends_of(scene.map())) {
    if (kind == LinkEnd::kClosed) continue;
    const bool is_alone = lettered.insert(view.index(cell)).second;
    symbols[view.index(cell)] = is_alone && label.size() == 1 ? label.front() : LinkEnd::kSeveral.front();
  }
  put_badges(Symbol::kGoal, 'G');
  put_badges(Symbol::kStart, 'S');
  put_badges(Symbol::kBreach, 'X');

  return symbols;
}

std::vector<std::string> draw_rows(const Scene& scene, const Panel& panel, const Blocks& view,
                                   const OverlayStyle& style) {
  const std::vector<float> order = panel.expansion_order(view);
  std::string symbols = symbols_of(scene, panel, view, order);
  const std::vector<bool> in_numbers = number_tiles(panel, view, symbols);

  std::optional<Ink> last;
  const auto put = [&](std::string& row, Cell block) {
    const size_t at = static_cast<size_t>(block.row()) * view.cols + block.col();
    if (style.colour) {
      Ink ink = ink_for(in_numbers[at] ? '*' : symbols[at], view.blocks[at].dearness, order[at]);
      if (view.blocks[at].tight > 0.5F && (symbols[at] == '.' || std::isdigit(symbols[at]) != 0))
        ink.second = terminal_colour(kTightColour);
      if (std::exchange(last, ink) != ink) row += escape(ink);
    }
    row += symbols[at];
  };
  const auto rest = [&](std::string& row) { row += std::exchange(last, std::nullopt) ? kReset : ""; };
  const TextLayout layout = layout_for(view, style);
  std::vector<std::string> rows(layout.lines());
  for (int line = 0; line < layout.lines(); ++line) rows[line] = layout.line(line, put, rest);
  return rows;
}

/// It lists the links that the rows could not show by a letter at each end.
std::string footer(const Scene& scene, const Blocks& view, const OverlayStyle& style, std::string_view remedy) {
  std::string text = style.colour ? legend(scene.map()) : "";
  std::vector<Cell> unlettered;
  const std::vector<Badge>& badges = scene.panels.front().badges;
  for (const LinkEnd& end : link_ends_of(scene.map())) {
    const auto hides_it = [&](const Badge& badge) {
      return badge.cell == end.cell && (badge.symbol == Symbol::kStart || badge.symbol == Symbol::kGoal);
    };
    if (end.kind != LinkEnd::kClosed &&
        (end.label.size() > 1 || end.label == LinkEnd::kSeveral || std::ranges::any_of(badges, hides_it)))
      unlettered.push_back(end.cell);
  }
  for (const std::string& line : links_in_words(scene.map(), scene.context.coordinates, unlettered))
    text += line + '\n';
  text += thin_walls_in_words(scene.map(), scene.context.coordinates);
  const auto has_tiles = [](const Panel& panel) { return !panel.trace.visits.empty(); };
  if (view.scale == 1 && std::ranges::any_of(scene.panels, has_tiles))
    text += "[1], [2] and so on are the sweep's tiles, in the order of their first visits\n";
  if (view.scale > 1) text += fmt::format("scaled down: one character is {0}x{0} cells{1}\n", view.scale, remedy);
  return text;
}

Blocks view_for(const Scene& scene, const OverlayStyle& style) {
  const int cols = scene.grid->cols();
  return {scene.map(), *scene.grid, Blocks::scale_to_fit(cols, style.width.value_or(cols))};
}

}  // namespace

std::string draw_overlay(const Scene& scene, const OverlayStyle& style) {
  const Blocks view = view_for(scene, style);
  std::string text;
  for (const std::string& row : draw_rows(scene, scene.panels.front(), view, style))
    text.append(without_trailing_spaces(row)).append(1, '\n');
  return text +
         footer(scene, view, style, Notice{.pattern = phrase("; `overlay` draws it in full")}.text(style.wording));
}

std::string draw_overlays_side_by_side(const Scene& scene, const OverlayStyle& style) {
  constexpr size_t kGap = 3;
  const Blocks view = view_for(scene, style);
  const TextLayout layout = layout_for(view, style);
  const auto room = static_cast<size_t>(style.width.value_or(layout.width()));
  size_t width = layout.width();
  std::vector<std::vector<std::string>> headings;
  for (const Panel& panel : scene.panels) {
    const std::string& outcome = panel.outcome;
    const size_t comma = std::min(outcome.rfind(", "), outcome.size());
    headings.push_back(
        {printable(panel.label), outcome.substr(0, comma), outcome.substr(std::min(comma + 2, outcome.size()))});
    for (const std::string& line : headings.back()) width = std::max(width, std::min(room, width_of(line)));
  }
  const size_t across = std::max<size_t>(1, (room + kGap) / (width + kGap));
  std::string text;
  for (size_t first = 0; first < scene.panels.size(); first += across) {
    std::vector<std::string> lines(3 + layout.lines());
    for (size_t at = first; at < std::min(first + across, scene.panels.size()); ++at) {
      const std::vector<std::string> rows = draw_rows(scene, scene.panels[at], view, style);
      for (size_t line = 0; line < lines.size(); ++line) {
        const std::string piece = line < 3 ? headings[at][line].substr(0, width) : rows[line - 3];
        lines[line].append(piece).append(width + kGap - (line < 3 ? width_of(piece) : layout.width()), ' ');
      }
    }
    for (const std::string& line : lines) text.append(without_trailing_spaces(line)).append(1, '\n');
    text += '\n';
  }
  return text + footer(scene, view, style, "");
}

}  // namespace gridpath
