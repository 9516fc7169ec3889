/* Uses every function of the C interface, well and badly. Prints what fails. */

#include <gridpath/gridpath.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;
static gridpath_error error;

#define CHECK(condition) \
  if (!(condition)) ++failures, printf("line %d: %s (%s)\n", __LINE__, #condition, error.text)
#define REFUSED(call, wanted) CHECK(!(call) && strcmp(error.code, wanted) == 0 && strstr(error.text, "--") == NULL)

static const double kCosts[] = {1, 0, 1, 1, 1, 1};

static int replies(gridpath_finder* finder, const char* line, const char* wanted) {
  char* json = gridpath_ask(finder, line, &error);
  const int as_wanted = json != NULL && strstr(json, wanted) != NULL;
  gridpath_free(json);
  return as_wanted;
}

static void use(const char* options) {
  gridpath_finder* finder = gridpath_new(2, 3, kCosts, options, &error);
  gridpath_answer* answer = gridpath_route(finder, 0, 0, 0, 2, &error);
  const int32_t path[] = {0, 0, 1, 0, 1, 1, 1, 2, 0, 2};
  CHECK(answer && answer->status == GRIDPATH_FOUND && answer->cost == 4 && answer->path_cells == 5 &&
        memcmp(answer->path, path, sizeof path) == 0);
  gridpath_free(answer);

  const int32_t goal[] = {0, 2};
  double costs[6];
  int32_t next[12];
  CHECK(gridpath_field(finder, goal, 1, costs, next, &error));
  CHECK(costs[0] == 4 && isinf(costs[1]) && next[0] == 1 && next[1] == 0 && next[2] == -1 && next[4] == -1);

  const int32_t ends[] = {0, 0, 0, 1, 0, 2};
  CHECK(gridpath_matrix(finder, ends, 2, ends, 3, costs, &error));
  CHECK(costs[0] == 0 && isinf(costs[1]) && costs[2] == 4 && isinf(costs[5]));

  CHECK(gridpath_set(finder, 1, 1, 0, &error));
  answer = gridpath_route(finder, 0, 0, 0, 2, NULL);
  CHECK(answer && answer->status == GRIDPATH_NO_PATH && isinf(answer->cost) && answer->path_cells == 0);
  gridpath_free(answer);
  answer = gridpath_route(finder, 0, 1, 0, 2, NULL);
  CHECK(answer && answer->status == GRIDPATH_START_BLOCKED && strstr(answer->warnings, "nearest open cell"));
  gridpath_free(answer);

  CHECK(replies(finder, "{\"set\": [{\"at\": [0, 1], \"cost\": 1}]}", "\"edited\":1"));
  CHECK(replies(finder, "{\"id\": 7, \"start\": [0, 0], \"goal\": [0, 2]}\r\n",
                "\"path\":[[0,0],[0,1],[0,2]],\"id\":7}"));
  CHECK(replies(finder, "0\ta.map\t3\t2\t0\t0\t2\t0\t2", "\"cost\":2,"));
  CHECK(!replies(finder, "0\ta.map\t3\t2\t0\t0\t2\t0\t4", "expected"));
  CHECK(replies(finder, "{\"start\": [9, 9], \"goal\": [0, 2]}", "\"code\":\"off_map\""));
  CHECK(replies(finder, "{\xff", "\"code\":\"bad_line\""));
  gridpath_delete(finder);
}

static void use_a_world(void) {
  const char* options =
      "{\"floors\": 2, \"wrap\": \"cols\", \"links\": [{\"from\": [0, 0, 2], \"to\": [1, 0, 2], \"cost\": 4}],"
      " \"one_way\": {\"left\": [[1, 0, 0]]}, \"heights\": [0, 0, 1, 0, 0, 0], \"climb_cost\": 10}";
  gridpath_finder* finder = gridpath_new(2, 3, kCosts, options, &error);
  gridpath_answer* answer = gridpath_route(finder, 0, 0, 1, 0, &error);
  CHECK(answer && answer->cost == 17 && answer->path_cells == 5);
  gridpath_free(answer);
  CHECK(replies(finder, "{\"set\": [{\"from\": [0, 0, 2], \"to\": [1, 0, 2], \"cost\": \"wall\"}]}", "edited"));
  CHECK(replies(finder, "{\"start\": [0, 0, 0], \"goal\": [1, 0, 0]}", "no_path"));
  gridpath_delete(finder);
  REFUSED(gridpath_new(2, 3, kCosts, "{\"heights\": [1, 2]}", &error), "bad_value");
  REFUSED(gridpath_new(2, 3, kCosts, "{\"links\": [{\"from\": [0, 0], \"to\": [0, 1]}]}", &error), "blocked");
}

static void misuse(void) {
  REFUSED(gridpath_new(2, 3, NULL, NULL, &error), "misuse");
  REFUSED(gridpath_new(-2, 3, kCosts, NULL, &error), "bad_map");
  REFUSED(gridpath_new(INT32_MAX, INT32_MAX, kCosts, NULL, &error), "over_limit");
  REFUSED(gridpath_new(2, 3, kCosts, "{\"move\": 4}", &error), "bad_value");
  REFUSED(gridpath_new(2, 3, kCosts, "{\"reopen\": []}", &error), "bad_value");
  REFUSED(gridpath_new(2, 3, kCosts, "{\"index\": false}", &error), "bad_value");
  REFUSED(gridpath_new(2, 3, kCosts, "{\"algo\": \"ch\", \"turn_cost\": 1}", &error), "unsupported");
  CHECK(strstr(error.text, "\"turn_cost\""));
  CHECK(!gridpath_new(2, 3, kCosts, "moves=4", NULL));
  REFUSED(gridpath_route(NULL, 0, 0, 0, 0, &error), "misuse");

  gridpath_finder* finder = gridpath_new(2, 3, kCosts, "", &error);
  REFUSED(gridpath_route(finder, 65536, 0, 0, 0, &error), "off_map");
  REFUSED(gridpath_set(finder, 0, 0, NAN, &error), "bad_value");
  REFUSED(gridpath_field(finder, NULL, 1, NULL, NULL, &error), "misuse");
  REFUSED(gridpath_field(finder, NULL, 0, NULL, NULL, &error), "missing_point");
  const int32_t wall[] = {0, 1};
  REFUSED(gridpath_field(finder, wall, 1, NULL, NULL, &error), "blocked");
  REFUSED(gridpath_matrix(finder, wall, 1, wall, 1, NULL, &error), "misuse");
  REFUSED(gridpath_ask(finder, NULL, &error), "misuse");
  gridpath_delete(finder);
  gridpath_delete(NULL);
  gridpath_free(NULL);
}

static void use_in_slices(void) {
  gridpath_finder* finder = gridpath_new(2, 3, kCosts, "{\"moves\": 4}", &error);
  CHECK(gridpath_prepare(finder, &error));
  gridpath_search* route = gridpath_begin(finder, "{\"start\": [0, 0], \"goal\": [0, 2]}", &error);
  gridpath_search* field = gridpath_begin(finder, "{\"field\": true, \"goal\": [0, 2]}", &error);
  REFUSED(gridpath_begin(finder, "{\"sources\": [[0, 0]]}", &error), "unsupported");
  REFUSED(gridpath_begin(finder, "{\"field\": true, \"goal\": [0, 2], \"start\": [0, 0]}", &error), "ignored");
  REFUSED(gridpath_begin(finder, "{\"field\": true, \"goal\": [0, 2], \"advance\": 2}", &error), "bad_line");
  gridpath_search* walled = gridpath_begin(finder, "{\"field\": true, \"goal\": [0, 1]}", &error);
  REFUSED(gridpath_advance(walled, INFINITY, &error), "blocked");
  gridpath_end(walled);
  REFUSED(gridpath_result(route, &error), "misuse");
  REFUSED(gridpath_advance(route, -1, &error), "bad_value");
  CHECK(gridpath_advance(field, INFINITY, &error) == GRIDPATH_DONE);
  CHECK(gridpath_set(finder, 0, 1, 2, &error));
  gridpath_delete(finder);
  double cost = 0;
  int32_t next[2];
  CHECK(gridpath_step(field, 0, 0, &cost, next, &error) && cost == 4 && next[0] == 1);
  while (gridpath_advance(field, 0, &error) == GRIDPATH_PENDING) continue;
  CHECK(gridpath_step(field, 0, 0, &cost, next, &error) && cost == 3 && next[0] == 0);
  REFUSED(gridpath_step(field, 2, 0, &cost, next, &error), "off_map");
  while (gridpath_advance(route, 0, &error) == GRIDPATH_PENDING) continue;
  gridpath_answer* answer = gridpath_result(route, &error);
  CHECK(answer && answer->cost == 3 && answer->path_cells == 3);
  gridpath_free(answer);
  gridpath_end(route);
  gridpath_end(field);
  gridpath_end(NULL);
}

int main(void) {
  use(NULL);
  use("{\"algo\": \"jps\", \"moves\": 4.0, \"weight\": null}");
  /* Often enough to show a thread that sleeps through its call to work. */
  for (int round = 0; round < 50; ++round) use("{\"algo\": \"hpa\", \"jobs\": 2}");
  /* The first writes the index, and the second reads it. */
  use("{\"algo\": \"ch\", \"index\": \"caf\xc3\xa9.index\"}");
  use("{\"algo\": \"ch\", \"index\": \"caf\xc3\xa9.index\"}");
  use_a_world();
  use_in_slices();
  misuse();
  printf("gridpath %s: %d failures\n", gridpath_version(), failures);
  return failures;
}
