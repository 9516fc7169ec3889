#pragma once

#include "asking.hpp"
#include "planning/engine/engines.hpp"
#include "planning/inside.hpp"
#include "world_reference.hpp"

namespace gridpath::test {

inline Pathfinder finder_for(const Realm& realm, const std::string& spec) {
  Options options = realm.options;
  options.algo = spec;
  return Pathfinder(realm.map(), options);
}

inline Query random_query(Random& random, const Realm& realm, double chance = 0.2) {
  const World ground = realm.fitted();
  Query query{random_open_cell(random, ground), {random_open_cell(random, ground)}};
  while (random.chance(chance)) query.goals.push_back(random_cell(random, ground));
  if (random.chance(chance)) query.within = random.between(1, 7) / 2.0;
  while (random.chance(chance)) query.via.push_back(random_open_cell(random, ground));
  std::erase_if(query.via, [&](Cell via) { return !ground.open(via); });
  for (std::string* heading : {&query.heading, &query.goal_heading}) {
    if (random.chance(realm.options.turn_cost > 0 ? 0.6 : 0.05)) *heading = kDirectionNames[random.below(8)];
  }
  return query;
}

/// One of several tiles, with few enough arrows for the reference, and nothing that a sweep does not take.
inline Realm random_large_realm(Random& random, double chance, int most_rows = 40) {
  Realm realm = random_realm(random, chance, most_rows, most_rows + 12);
  std::vector<OneWay>& arrows = realm.layout.one_way;
  std::erase_if(arrows, [&, share = 30.0 / static_cast<double>(arrows.size() + 1)](const OneWay& /*arrow*/) {
    return !random.chance(share);
  });
  std::tie(realm.options.turn_cost, realm.options.wall_margin, realm.options.radius) = std::tuple(0, 0, 0);
  return realm;
}

inline FieldQuery random_field_query(Random& random, const Realm& realm) {
  FieldQuery query{{random_open_cell(random, realm.cells)}};
  while (random.chance(0.4)) query.goals.push_back(random_cell(random, realm.cells));
  for (size_t at = random.chance(0.3) ? 0 : SIZE_MAX; at < query.goals.size(); ++at)
    query.goal_costs.push_back(random.between(-40, 40) / 2.0);
  if (random.chance(0.2)) query.max_cost = random.between(1, 80) + 0.123;
  if (random.chance(0.3)) query.from.swap(query.goals);
  if (query.from.empty() && random.chance(0.2)) query.within = random.between(1, 7) / 2.0;
  return query;
}

inline bool takes(const std::string& spec, const Realm& realm, const Query& query) {
  const Pathfinder anything = finder_for(realm, "auto");
  return !refusal(*choice_of(spec).solver, features_of(Inside::of(anything).world()) |
                                               features_of(query, Inside::of(anything).world().geometry()));
}

/// Runs `check`, which returns whether the realm put it to the test, on those that the solver takes.
template <class Check>
void for_many_realms(const std::string& spec, int rounds, int at_least, Check check) {
  Random random(15);
  int tested = 0;
  for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
    Realm realm = random_realm(random, round % 2 == 0 ? 0.2 : 0.45);
    Query query = random_query(random, realm);
    SCOPED_TRACE(describe(query) + " heading " + query.heading + ":" + query.goal_heading + " " + realm.text());
    if (takes(spec, realm, query)) {
      tested += check(realm, query, random) ? 1 : 0;
    } else {
      EXPECT_THROW(std::ignore = finder_for(realm, spec).route(query), Error);
    }
  }
  EXPECT_GE(tested, at_least);
}

}  // namespace gridpath::test
