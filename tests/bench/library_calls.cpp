// Prints the steps and the microseconds of search of a mean query, and what each kind of call adds to them.
// Usage: library_calls MAP SOLVER < "ROW COL ROW COL" lines

#include <chrono>
#include <gridpath/io.hpp>
#include <iostream>

namespace {

template <class Call>
double microseconds_each(const std::vector<gridpath::Query>& queries, Call call) {
  const auto began = std::chrono::steady_clock::now();
  for (const gridpath::Query& query : queries) call(query);
  const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - began;
  return taken.count() / static_cast<double>(queries.size());
}

}  // namespace

int main(int /*count*/, char** words) try {
  std::vector<gridpath::Query> queries;
  for (std::array<int, 4> at{}; std::cin >> at[0] >> at[1] >> at[2] >> at[3];)
    queries.push_back({{at[0], at[1]}, {{at[2], at[3]}}});
  const gridpath::Pathfinder finder(gridpath::load(words[1]),
                                    {.algo = words[2], .expected_queries = std::ssize(queries)});
  finder.prepare();

  const auto count = static_cast<double>(queries.size());
  double steps = 0;
  for (const gridpath::Answer& answer : finder.routes(queries)) steps += static_cast<double>(answer.steps) / count;
  double searching = 0;
  const double by_value = microseconds_each(queries, [&](const gridpath::Query& query) {
    searching += finder.route(query.start, query.goals[0]).search_us / count;
  });
  std::cout << steps << ' ' << searching << ' ' << by_value - searching << ' ';
  searching = 0;
  gridpath::Answer answer;
  const double reusing = microseconds_each(queries, [&](const gridpath::Query& query) {
    finder.route(query, answer);
    searching += answer.search_us / count;
  });
  std::cout << reusing - searching << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
