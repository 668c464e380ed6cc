from maze import Maze


def solve(maze: Maze):
    print(f"At the goal: {maze.is_done()}")

    # Snake along the rows until is_done() is True. Each move says whether it got through.
