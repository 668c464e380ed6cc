from maze import Maze


def solve(maze: Maze):
    print(f"Apples to store: {maze.get_apple_count()}")

    # Read the board with is_wall, is_apple and is_store. Search your own copy of it for the fewest moves
    # that store every apple, and then make them with move_left, move_right, move_up and move_down.
