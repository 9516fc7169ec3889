"""The Python module among threads, processes and signals."""

import concurrent.futures
import signal
import sys
import threading

import numpy as np

from module import ModuleCase, gridpath, open_cells, scattered


class Interrupted(Exception):
    pass


class Threads(ModuleCase):
    def test_a_search_lets_other_threads_run(self):
        finder = gridpath.Pathfinder(scattered(1, 600, 600, walls=0))
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)  # So the other thread runs only when this one lets go.
        for call in lambda: finder.route((0, 0), (599, 599)), lambda: finder.field((0, 0)):
            go, ran = threading.Event(), threading.Event()
            other = threading.Thread(target=lambda: go.wait() and ran.set())
            other.start()
            go.set()
            self.assertFalse(ran.is_set())
            self.assertTrue(any(call() is not None and ran.is_set() for _ in range(100)))
            other.join()

    def test_each_answer_is_for_the_map_before_an_edit_or_after_it(self):
        costs = np.ones((60, 61))
        costs[:, 30] = 0
        doors = [(0, 30), (59, 30)]
        costs[doors[0]] = 1
        for algo in "auto", "astar", "ch":
            finder = gridpath.Pathfinder(costs, moves=4, algo=algo)
            with concurrent.futures.ThreadPoolExecutor(3) as pool:
                asked = [pool.submit(finder.route, (0, 0), (0, 60)) for _ in range(600)]
                while not asked[-1].done():
                    finder.set(doors, [0, 1])
                    finder.set(doors, [1, 0])
            seen = {(one.result().cost, *one.result().path[one.result().steps // 2]) for one in asked}
            self.assertLessEqual(seen, {(60, *doors[0]), (178, *doors[1])})

    def test_daemon_threads_may_be_searching_at_exit(self):
        script = """import threading, gridpath, numpy
finder = gridpath.Pathfinder(numpy.random.default_rng(1).uniform(1, 9, (60, 60)))
begun = threading.Semaphore(0)
def search():
    while finder.route((0, 0), (59, 59)):
        begun.release()
for _ in range(3):
    threading.Thread(target=search, daemon=True).start()
print(all(begun.acquire() for _ in range(30)))
"""
        self.assertEqual(self.python(script), "True\n")


class Signals(ModuleCase):
    def interrupts(self, call):
        """The handler raises only at its second turn. Had the call ignored signals, it would get just one."""
        turns = []

        def handle(*_):
            turns.append(None)
            if len(turns) == 2:
                raise Interrupted

        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, handle))
        signal.setitimer(signal.ITIMER_REAL, 0.1, 0.03)
        try:
            self.assertRaises(Interrupted, call)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def test_long_calls_stop_and_leave_the_pathfinder_sound(self):
        costs = scattered(2, 3500, 3500, walls=0)
        finder = gridpath.Pathfinder(costs, algo="dijkstra")
        before = finder.route((0, 0), (40, 40))
        self.interrupts(lambda: finder.route((0, 0), (3499, 3499), via=[(3499, 0), (0, 3499)] * 20))
        self.interrupts(lambda: finder.field((0, 0)))
        self.interrupts(lambda: finder.routes((0, 0), open_cells(costs, 1, 500), jobs=2))
        self.interrupts(gridpath.Pathfinder(costs[:700, :700], algo="ch").prepare)
        after = finder.route((0, 0), (40, 40))
        self.assertEqual((after.cost, after.expanded), (before.cost, before.expanded))

    def test_an_interrupted_preparation_is_begun_again(self):
        costs = scattered(3, 200, 200, walls=0)
        finder = gridpath.Pathfinder(costs, algo="ch")
        self.interrupts(finder.prepare)
        self.assertAlmostEqual(finder.route((0, 0), (199, 150)).cost, gridpath.route(costs, (0, 0), (199, 150)).cost)


class Processes(ModuleCase):
    def test_every_way_of_starting_them(self):
        script = """import multiprocessing, threading, warnings, gridpath, numpy
warnings.simplefilter("ignore", DeprecationWarning)
finder = gridpath.Pathfinder(numpy.random.default_rng(1).uniform(1, 9, (80, 80)), moves=4)
goals = [(79, col) for col in range(0, 80, 8)]

def inherited(goal):
    finder.set((0, 79), finder.costs[0, 79])
    return finder.routes((0, 0), [goal] * 4, jobs=2)[3]

def keep_busy():
    while True:
        inherited((5, 5))

if __name__ == "__main__":
    threading.Thread(target=keep_busy, daemon=True).start()
    wanted = [round(finder.route((0, 0), goal).cost, 9) for goal in goals]
    for method in "fork", "spawn", "forkserver":
        with multiprocessing.get_context(method).Pool(2) as pool:
            sent = pool.starmap(finder.route, [((0, 0), goal) for goal in goals])
            for answers in sent, pool.map(inherited, goals):
                assert [round(answer.cost, 9) for answer in answers] == wanted
                assert [tuple(answer.path[-1]) for answer in answers] == goals
            assert pool.apply(finder.field, [(0, 0)]).cost.tolist() == finder.field((0, 0)).cost.tolist()
            for call, argument in (finder.cell_at, (80, 0)), (gridpath.load, "nowhere"):
                try:
                    pool.apply(call, [argument])
                except gridpath.Error as error:
                    print(error.code)
"""
        self.assertEqual(self.python(script), "off_map\nfile\n" * 3)
