from maze import Maze


def solve(maze: Maze):
    print(f"At the goal: {maze.is_done()}")

    # Keep one hand on the wall until is_done() is True. Look before each move_forward().
