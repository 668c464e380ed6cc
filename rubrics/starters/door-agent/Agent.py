from maze import Maze


def solve(maze: Maze):
    print(f"Goal is in row {maze.get_goal_row()}, column {maze.get_goal_column()}")

    # Walk from Start to Goal in as few turns as you can. Each move says whether it got through.
