#ifndef GRIDPATH_GRIDPATH_H
#define GRIDPATH_GRIDPATH_H

/* The C interface of libgridpath.so and gridpath.dll. docs/library.md is the manual.
 *
 * A call that fails returns NULL or 0 and fills in `error`, which may be NULL. Every call on a finder but
 * gridpath_delete may come from any thread at any time. Text is UTF-8. Cells are two int32_t each: the row, then the
 * column. */

#include <stddef.h>
#include <stdint.h>

#ifndef GRIDPATH_API
#define GRIDPATH_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gridpath_finder gridpath_finder;
typedef struct gridpath_search gridpath_search;

typedef struct gridpath_error {
  char code[32];  /* Such as "off_map". */
  char text[480]; /* The cause and the remedy. */
} gridpath_error;

enum { GRIDPATH_FOUND, GRIDPATH_NO_PATH, GRIDPATH_START_BLOCKED, GRIDPATH_GOAL_BLOCKED, GRIDPATH_PARTIAL };
enum { GRIDPATH_PENDING = 1, GRIDPATH_DONE };
enum { GRIDPATH_OPTIMAL, GRIDPATH_BOUNDED, GRIDPATH_NO_GUARANTEE };

/* Only the library makes one, so later releases may add members at the end. */
typedef struct gridpath_answer {
  int32_t status;
  int32_t guarantee;
  double cost;  /* Infinity without a route. */
  double bound; /* Infinity without a guarantee. */
  uint64_t expanded;
  uint64_t path_cells;
  const int32_t* path;  /* From the start to the goal. */
  const char* warnings; /* A line for each. */
} gridpath_answer;

GRIDPATH_API const char* gridpath_version(void);

/* Copies rows * cols costs, row by row; 0 is a wall. `options` is NULL or a JSON object: {"algo": "jps", "moves": 4}.
 * It may describe a world too: {"hex": "odd-r", "floors": 2, "links": [{"from": [0, 1, 1], "to": [1, 1, 1]}]}. */
GRIDPATH_API gridpath_finder* gridpath_new(int32_t rows, int32_t cols, const double* costs, const char* options,
                                           gridpath_error* error);
GRIDPATH_API void gridpath_delete(gridpath_finder* finder);

/* Does now what the next query would have to do first. */
GRIDPATH_API int gridpath_prepare(gridpath_finder* finder, gridpath_error* error);

/* Give the answer to gridpath_free. */
GRIDPATH_API gridpath_answer* gridpath_route(gridpath_finder* finder, int32_t start_row, int32_t start_col,
                                             int32_t goal_row, int32_t goal_col, gridpath_error* error);

GRIDPATH_API int gridpath_set(gridpath_finder* finder, int32_t row, int32_t col, double cost, gridpath_error* error);

/* Fills in, for each of the rows * cols cells, its cost to the nearest goal (or infinity) and the cell to step to (or
 * -1, -1). Either of `costs` and `next` may be NULL. It fails if every goal is on a wall. */
GRIDPATH_API int gridpath_field(gridpath_finder* finder, const int32_t* goals, size_t goal_count, double* costs,
                                int32_t* next, gridpath_error* error);

/* Fills in source_count * target_count costs, row by row; infinity where there is no route. */
GRIDPATH_API int gridpath_matrix(gridpath_finder* finder, const int32_t* sources, size_t source_count,
                                 const int32_t* targets, size_t target_count, double* costs, gridpath_error* error);

/* Answers any line of 'gridpath batch' with the JSON that it would print, even for a bad line. Give that to
 * gridpath_free. */
GRIDPATH_API char* gridpath_ask(gridpath_finder* finder, const char* line, gridpath_error* error);

/* A search that is spread over many calls, for the route or the field that a line of 'gridpath batch' asks for. It
 * keeps its work through edits. One thread has it at a time, and it may outlive its finder. */
GRIDPATH_API gridpath_search* gridpath_begin(gridpath_finder* finder, const char* line, gridpath_error* error);
/* Works for about this long. Returns GRIDPATH_PENDING, or GRIDPATH_DONE once its result is true of the map as it is
 * now. For a field, it fails while every goal is on a wall. The next two read the latest result. */
GRIDPATH_API int gridpath_advance(gridpath_search* search, double milliseconds, gridpath_error* error);
/* Of a route. Give it to gridpath_free. */
GRIDPATH_API gridpath_answer* gridpath_result(const gridpath_search* search, gridpath_error* error);
/* Of a field: what gridpath_field fills in, for one cell. */
GRIDPATH_API int gridpath_step(const gridpath_search* search, int32_t row, int32_t col, double* cost, int32_t* next,
                               gridpath_error* error);
GRIDPATH_API void gridpath_end(gridpath_search* search);

GRIDPATH_API void gridpath_free(void* result);

#ifdef __cplusplus
}
#endif

#endif
