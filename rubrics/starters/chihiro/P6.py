from maze import Maze


def solve(maze: Maze):
    print(f"Chihiro starts in row {maze.get_row()}, column {maze.get_column()}")

    # Lead Chihiro along the route. Call maze.is_done() after every move, and stop once it is True.
