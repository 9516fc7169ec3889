"""A map that changes, from Python."""

import numpy as np

from module import ModuleCase, gridpath, open_cells, scattered


class Changes(ModuleCase):
    def test_goals_have_costs_of_their_own(self):
        finder = gridpath.Pathfinder(np.ones((1, 5)))
        goals = {(0, 0): 10, (0, 4): np.float32(-1)}
        self.assertEqual(finder.field(goals).cost.tolist(), [[3, 2, 1, 0, -1]])
        self.assertEqual(finder.field(from_=goals).cost.tolist(), [[3, 2, 1, 0, -1]])
        for answer in finder.route((0, 1), goals), gridpath.route(np.ones((1, 5)), (0, 1), goals):
            self.assertEqual((answer.goal, answer.cost), ((0, 4), 2))
        self.assertEqual(finder.judge([(0, 1), (0, 0)], goal=goals).excess, 9)
        with self.raises("bad_value", "goal_costs"):
            finder.field(goals, goal_costs=[1, 2])
        with self.raises("bad_value", "one goal"):
            finder.routes((0, 1), goals)

    def test_cells_and_steps_are_in_the_pathfinders_coordinates(self):
        field = gridpath.Pathfinder([[1, 2, 1], [1, 0, 1]], coords="xy").field(from_=(0, 1), max_cost=3)
        self.assertEqual(field.cells, {(0, 0): 1, (1, 0): 3, (0, 1): 0})
        self.assertEqual([field.step(point) for point in [(1, 0), (0, 1), (2, 1)]], [(0, 0), None, None])

    def test_searches_in_slices_follow_edits(self):
        costs = scattered(1, 150, 150, walls=0.05)
        start, goal, *walls = map(tuple, open_cells(costs, 2, 400))
        finder = gridpath.Pathfinder(costs)
        searches = finder.begin(start, goal), finder.begin_field(goal)
        self.assertEqual([search.advance(0) for search in searches], [None, None])
        for wall in set(walls) - {start, goal}:
            finder.set(wall, 0)
            searches[wall[0] % 2].advance(0)
        answer, field = (search.advance(np.inf) for search in searches)
        fresh = gridpath.route(finder.costs, start, goal, algo="dijkstra")
        self.assertTrue(fresh.found)
        np.testing.assert_allclose([answer.cost, field.cost[start]], fresh.cost, rtol=1e-9)
        with self.raises("bad_value", "milliseconds"):
            searches[0].advance(-1)

    def test_new_costs_for_every_cell(self):
        costs, threat = scattered(3, 40, 50), scattered(4, 40, 50)
        for convert in np.asarray, np.ascontiguousarray, np.int32, np.ndarray.tolist:
            finder = gridpath.Pathfinder(costs)
            finder.set(convert(np.argwhere(costs >= 0)), threat)
            np.testing.assert_array_equal(finder.costs, threat)
        with self.raises("off_map"):
            finder.set(np.array([[0, 0], [-1, 0]]), 1)
        np.testing.assert_array_equal(finder.costs, threat)
