#include "solvers/auto/challenger.hpp"

#include "solvers/registry.hpp"
#include "support/interruption.hpp"

namespace gridpath {
namespace {

struct GivenUp : std::exception {};

}  // namespace

Challenger::Challenger(const World& world, const SolverChoice& choice)
    : grid_(world.grid().copy()),
      links_(world.links()),
      world_(grid_, world.topography(), links_, world.rules()),
      choice_(choice) {}

Challenger::~Challenger() {
  give_up();
  if (thread_.joinable()) thread_.join();
}

void Challenger::prepare(Preparation preparation, double most_us) {
  preparation.progress = [&, clock = Stopwatch(), show = preparation.progress](double share) {
    if (is_given_up_ || clock.microseconds() > most_us) throw GivenUp();
    show(share);
  };
  try {
    solver_ = choice_.solver->make({world_, choice_.tuning, components_}, preparation);
  } catch (const GivenUp&) {  // The others do without it.
  } catch (const std::bad_alloc&) {
  }
  has_ended_ = true;
}

void Challenger::prepare_aside() try {
  thread_ = std::thread([this] {
    const Interruption once_given_up([this] {
      if (is_given_up_) throw GivenUp();
    });
    prepare({});
  });
} catch (const std::system_error&) {
  has_ended_ = true;
}

}  // namespace gridpath
