#include "solvers/ch/ch.hpp"

#include "solvers/factories.hpp"

namespace gridpath {

std::unique_ptr<PathSolver> make_ch(const SolverSetup& setup, const Preparation& preparation) {
  return setup.world.is_uniform() ? make_corner_ch(setup, preparation) : make_cell_ch(setup, preparation);
}

}  // namespace gridpath
