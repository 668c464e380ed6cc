"""Runs each program on each maze with no sandbox, and says what it did. Both come as JSON on standard input."""

import builtins
import contextlib
import io
import json
import sys
import traceback

STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
MAX_CALLS = 5000


class Stopped(BaseException):
    pass


def maze_class(text, calls):
    rows = text.split()[1:]
    place = next([row, cells.index("C")] for row, cells in enumerate(rows) if "C" in cells)
    count = iter(range(MAX_CALLS))

    def answer(value):
        if next(count, None) is None:
            raise Stopped("limit")
        return value

    def mover(way):
        def move(self):
            calls.append(answer(way))
            place[:] = [at + step for at, step in zip(place, STEPS[way], strict=True)]
            if not (0 <= min(place) and max(place) < len(rows)) or rows[place[0]][place[1]] == "Y":
                raise Stopped("halted")

        return move

    class Maze:
        move_left, move_right, move_up, move_down = map(mover, STEPS)

        def __init__(self, name):
            pass

        def get_size(self):
            return answer(len(rows))

        def get_row(self):
            return answer(place[0])

        def get_column(self):
            return answer(place[1])

        def is_done(self):
            calls.append("asked")
            return answer(rows[place[0]][place[1]] == "H")

    return Maze


def run(source, text):
    calls, output = [], io.StringIO()
    builtins.Maze = maze_class(text, calls)
    sys.argv = ["P6.py", "maze.txt"]
    try:
        with contextlib.redirect_stdout(output):
            scope = {"__name__": "__main__"}
            exec(compile(source, "P6.py", "exec"), scope)
            if "solve" in scope:
                scope["solve"](builtins.Maze("maze.txt"))
        ending = "returned"
    except SystemExit:
        ending = "exited"
    except Stopped as stop:
        ending = str(stop)
    except SyntaxError:
        ending = "rejected"
    except Exception as error:
        line = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "P6.py"][-1]
        ending = f"{type(error).__name__} at {line}"
    return {"calls": calls, "ending": ending, "output": output.getvalue()}


given = json.load(sys.stdin)
json.dump([[run(source, text) for text in given["mazes"]] for source in given["programs"]], sys.stdout)
