#pragma once

#include "gridpath/agents.hpp"
#include "gridpath/fleet.hpp"
#include "support/option_table.hpp"

namespace gridpath {

/// A row for each member of a `Query`, a `FieldQuery`, a `MatrixQuery`, an `AgentsQuery` or a `FleetQuery`, but for a
/// team's points.
template <class AnyQuery>
const OptionTable<AnyQuery>& query_options();
template <>
const OptionTable<Query>& query_options();
template <>
const OptionTable<FieldQuery>& query_options();
template <>
const OptionTable<MatrixQuery>& query_options();
template <>
const OptionTable<AgentsQuery>& query_options();
template <>
const OptionTable<FleetQuery>& query_options();

/// `question` is "a field", for one.
Notice does_not_apply(std::string_view option, std::string_view question);

inline constexpr std::string_view kJudgedRoute = "a route that is judged";

/// The query without the options that do not bear on which routes are right. Each of those gets a warning.
Query judged_part(Query query, std::vector<Notice>& warnings);

}  // namespace gridpath
