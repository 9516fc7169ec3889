#include "search/pricing.hpp"

#include "search/band_queue.hpp"

namespace gridpath {

std::unique_ptr<const Pricing> Pricing::of(const World& world) {
  return world.is_plain() ? std::make_unique<const Pricing>(world.grid(), world.rules()) : nullptr;
}

void Pricing::price() {
  whole_ = WholeMetric::of(*grid_, rules_);
  band_width_ = grid_->usual_cost() / scale().unit / BandQueue::kBandsPerStep;
  if (whole_ || grid_->costs() != nullptr || !own_costs_.empty()) return;
  own_costs_ = ZeroedArray<double>(grid_->index_count());
  own_costs_.expect_dense_use();
  for (size_t at = 0; at < grid_->index_count(); ++at) own_costs_[at] = grid_->cost_at(at);
}

}  // namespace gridpath
