// A colony game with 2 ms a frame for its pathfinding. Half of its units go to a job first, each by a route of its own,
// and then all follow one field to the base. Every sixth frame a wall goes up in somebody's way, or one comes down. A
// wall that cuts anybody off is taken away again.
// Usage: colony MAP UNITS. Prints the frames, their mean and greatest milliseconds, how many overran by more than a
// quarter, and how many units arrived.

#include <algorithm>
#include <chrono>
#include <deque>
#include <gridpath/io.hpp>
#include <iostream>
#include <random>
#include <utility>

namespace {

using gridpath::Cell;
using Clock = std::chrono::steady_clock;

constexpr double kBudgetMs = 2;

struct Unit {
  Cell place;
  std::optional<Cell> job{};
  /// What is left of the way there, from its end.
  std::vector<Cell> way{};
};

class Colony {
 public:
  Colony(const std::string& path, size_t count)
      : ground_(gridpath::load(path)),
        finder_(gridpath::load(path)),
        is_walled_(static_cast<size_t>(ground_.rows()) * ground_.cols()) {
    std::optional<gridpath::Field> reach;
    while (!reach || reach->reached() * 4 < is_walled_.size()) reach = finder_.field({{base_ = any_cell()}});
    const std::vector<gridpath::ReachedCell> cells = reach->cells();
    const auto any_reached = [&] { return cells[chance_() % cells.size()].cell; };
    while (units_.size() < count) {
      units_.push_back({any_reached()});
      if (units_.size() % 2 == 0) ask_for_route(units_.size() - 1, any_reached());
    }
    to_base_ = finder_.begin(gridpath::FieldQuery{{base_}});
  }

  [[nodiscard]] size_t arrived() const {
    return std::ranges::count_if(units_, [&](const Unit& unit) { return !unit.job && unit.place == base_; });
  }

  /// Returns its milliseconds.
  double play_frame(int frame) {
    began_ = Clock::now();
    if (frame % 6 == 0) build();
    for (size_t number = 0; number < units_.size(); ++number) move(number);
    if (auto field = to_base_.value().advance(left_ms())) adopt(std::move(*field));
    while (!waiting_.empty() && left_ms() > 0) {
      if (!route_) route_ = finder_.begin({units_[waiting_.front()].place, {units_[waiting_.front()].job.value()}});
      const std::optional answer = route_->advance(left_ms());
      if (!answer) break;
      Unit& unit = units_[waiting_.front()];
      unit.way.assign(answer->path.rbegin(), answer->path.rend() - (answer->found() ? 1 : 0));
      if (unit.way.empty()) unit.job.reset();
      waiting_.pop_front();
      route_.reset();
    }
    return used_ms();
  }

 private:
  [[nodiscard]] double used_ms() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - began_).count();
  }
  [[nodiscard]] double left_ms() const { return std::max(0.0, kBudgetMs - used_ms()); }
  Cell any_cell() { return {chance_() % ground_.rows(), chance_() % ground_.cols()}; }
  [[nodiscard]] size_t number_of(Cell cell) const { return cell.row() * ground_.cols() + cell.col(); }

  void ask_for_route(size_t unit, Cell job) {
    units_[unit].job = job;
    units_[unit].way.clear();
    waiting_.push_back(unit);
  }

  void set_wall(Cell cell, bool is_up) {
    is_walled_[number_of(cell)] = is_up;
    finder_.set(cell, is_up ? gridpath::kWall : ground_.cost(cell));
  }

  void build() {
    if (!field_ || is_unchecked_) return;
    if (!walls_.empty() && chance_() % 3 == 0) {
      set_wall(walls_.front(), false);
      return walls_.pop_front();
    }
    Cell site = units_[chance_() % units_.size()].place;
    for (int step = 0; step < 12; ++step) site = field_->next(site).value_or(site);
    if (site == base_ || is_walled_[number_of(site)] || std::ranges::count(units_, site, &Unit::place) > 0) return;
    set_wall(walls_.emplace_back(site), true);
    is_unchecked_ = true;
  }

  void adopt(gridpath::Field field) {
    const auto is_cut_off = [&](const Unit& unit) { return field.cost(unit.place) == gridpath::kUnreachable; };
    if (std::exchange(is_unchecked_, false) && std::ranges::any_of(units_, is_cut_off)) {
      set_wall(walls_.back(), false);
      return walls_.pop_back();
    }
    field_ = std::move(field);
  }

  void move(size_t number) {
    Unit& unit = units_[number];
    if (!unit.job) {
      const std::optional next = field_ ? field_->next(unit.place) : std::nullopt;
      if (next && !is_walled_[number_of(*next)]) unit.place = *next;
    } else if (!unit.way.empty() && is_walled_[number_of(unit.way.back())]) {
      ask_for_route(number, *unit.job);
    } else if (!unit.way.empty()) {
      unit.place = unit.way.back();
      unit.way.pop_back();
      if (unit.way.empty()) unit.job.reset();
    }
  }

  std::mt19937 chance_{1};  // NOLINT(cert-*): the same game every time.
  gridpath::Map ground_;
  gridpath::Pathfinder finder_;
  std::vector<bool> is_walled_;
  std::deque<Cell> walls_;
  bool is_unchecked_ = false;
  Cell base_{0, 0};
  std::vector<Unit> units_;
  std::optional<gridpath::Search<gridpath::Field>> to_base_;
  std::optional<gridpath::Field> field_;
  /// The units that want a route, and the search for the first.
  std::deque<size_t> waiting_;
  std::optional<gridpath::Search<gridpath::Answer>> route_;
  Clock::time_point began_;
};

}  // namespace

int main(int /*count*/, char** words) try {
  constexpr int kMostFrames = 20'000;
  const size_t units = std::stoul(words[2]);
  Colony colony(words[1], units);
  int frames = 0;
  int overruns = 0;
  double total = 0;
  double worst = 0;
  for (; colony.arrived() < units && frames < kMostFrames; ++frames) {
    const double taken = colony.play_frame(frames);
    total += taken;
    worst = std::max(worst, taken);
    overruns += taken > 1.25 * kBudgetMs ? 1 : 0;
  }
  std::cout << frames << ' ' << total / frames << ' ' << worst << ' ' << overruns << ' ' << colony.arrived() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
