"""The Python module against SciPy's Dijkstra, on seeded maps."""

import itertools
import math

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from module import ModuleCase, gridpath, open_cells, scattered

RULES = [{"moves": 4}, {"corners": "never"}, {"corners": "one"}, {"corners": "always"}, {"diagonal_cost": 1.5}]
PALETTES = [[1], [1, 2, 7], [0.1, 0.25, math.pi], list(range(1, 400)), None]


def graph_of(costs, moves=8, corners="never", diagonal_cost=math.sqrt(2)):
    rows, cols = costs.shape
    is_open = np.pad(costs > 0, 1)
    arcs = [(0, 0, 0)]
    for (row, col), down, across in itertools.product(np.argwhere(costs > 0), (-1, 0, 1), (-1, 0, 1)):
        if not is_open[row + 1 + down, col + 1 + across] or down == across == 0:
            continue
        sides = int(is_open[row + 1 + down, col + 1]) + int(is_open[row + 1, col + 1 + across])
        if down and across and (moves == 4 or sides < {"never": 2, "one": 1, "always": 0}[corners]):
            continue
        price = costs[row + down, col + across] * (diagonal_cost if down and across else 1)
        arcs.append((row * cols + col, (row + down) * cols + col + across, price))
    tails, heads, prices = zip(*arcs)
    return csr_matrix((prices, (tails, heads)), shape=(rows * cols, rows * cols))


def costs_from(graph, cells, shape):
    nodes = np.ravel_multi_index(np.transpose(cells), shape)
    return dijkstra(graph, indices=nodes, min_only=True).reshape(shape)


def worlds():
    for seed, (rules, palette, _) in enumerate(itertools.product(RULES, PALETTES, range(3))):
        rows, cols = np.random.default_rng(seed).integers(4, 45, 2)
        costs = scattered(seed, rows, cols, palette, walls=seed % 4 * 0.12)
        yield seed, rules, costs, graph_of(costs, **rules)


class AgainstScipy(ModuleCase):
    def check_path(self, path, graph, shape, cost):
        nodes = np.ravel_multi_index(path.T, shape)
        prices = [graph[step] for step in zip(nodes, nodes[1:])]
        self.assertNotIn(0, prices)
        np.testing.assert_allclose(sum(prices), cost, rtol=1e-9)

    def check(self, answer, graph, shape, start, goals):
        everywhere = costs_from(graph, [start], shape)
        least = min(everywhere[tuple(goal)] for goal in goals)
        np.testing.assert_allclose(answer.cost, least, rtol=1e-9)
        self.assertEqual((answer.status, answer.guarantee), ("found" if least < math.inf else "no_path", "optimal"))
        if answer:
            self.assertEqual(answer.path[0].tolist(), start.tolist())
            self.assertIn(answer.path[-1].tolist(), np.asarray(goals).tolist())
            self.check_path(answer.path, graph, shape, least)
        else:
            self.assertEqual(answer.path.shape, (0, 2))

    def test_one_route(self):
        for seed, rules, costs, graph in worlds():
            start, *goals = open_cells(costs, seed, 2 + seed % 3)
            with self.subTest(seed=seed):
                self.check(gridpath.route(costs, start, goals, **rules), graph, costs.shape, start, goals)

    def test_many_routes(self):
        for seed, rules, costs, graph in worlds():
            starts, goals = open_cells(costs, seed, 12).reshape(2, 6, 2)
            for algo in "auto", "dijkstra", "bidirectional", "ch":
                answers = gridpath.Pathfinder(costs, algo=algo, **rules).routes(starts, goals, jobs=2)
                for answer, start, goal in zip(answers, starts, goals, strict=True):
                    with self.subTest(seed=seed, algo=algo):
                        self.check(answer, graph, costs.shape, start, [goal])

    def test_fields(self):
        for seed, rules, costs, graph in worlds():
            finder = gridpath.Pathfinder(costs, **rules)
            *roots, other = open_cells(costs, seed, 2 + seed % 2)
            for field, searched in (finder.field(roots), graph.T), (finder.field(from_=roots), graph):
                with self.subTest(seed=seed):
                    least = costs_from(searched, roots, costs.shape)
                    np.testing.assert_allclose(field.cost, least, rtol=1e-9)
                    self.assertEqual(field.reached, np.isfinite(least).sum())
                    np.testing.assert_array_equal(field.next[..., 0] >= 0, np.isfinite(least) & (least > 0))
                    if np.isfinite(least[tuple(other)]):
                        self.check_path(field.path(other), graph, costs.shape, least[tuple(other)])

    def test_edits(self):
        for seed, rules, costs, _ in itertools.islice(worlds(), 0, None, 2):
            finder = gridpath.Pathfinder(costs, **rules)
            for turn in range(3):
                cells = np.unique(open_cells(costs + 1, seed + turn, 5), axis=0)
                costs[tuple(cells.T)] = scattered(turn, 1, len(cells), walls=0.4)[0]
                finder.set(cells, costs[tuple(cells.T)])
                start, goal = open_cells(costs, turn, 2)
                with self.subTest(seed=seed, turn=turn):
                    np.testing.assert_array_equal(finder.costs, costs)
                    self.check(finder.route(start, goal), graph_of(costs, **rules), costs.shape, start, [goal])

    def test_a_map_for_each_query_owes_nothing_to_the_last(self):
        """These are large enough for each to be given the memory of the one before."""
        for seed, palette in enumerate(PALETTES * 3):
            costs = scattered(seed, 130, 130, palette) * (1 + 999 * (seed % 2))
            start, goal = open_cells(costs, seed, 2)
            with self.subTest(seed=seed):
                answer = gridpath.route(costs, start, goal, moves=4)
                self.check(answer, graph_of(costs, moves=4), costs.shape, start, [goal])
