"""The `Maze` that a program gets. Each method only asks the host, which reads the student's line for itself."""

import builtins
import os
import sys
import types

from . import program, send

given_name = ""
takes_any_name = False
is_open = False
# The names in camel case, where the other spelling differs.
our_spellings = set()


class Maze:
    """The maze that your program walks. Open it with Maze(sys.argv[1])."""

    __module__ = "maze"

    def __init__(self, file_name=None):
        global is_open
        is_open = True
        name = os.fspath(file_name) if isinstance(file_name, os.PathLike) else file_name
        # A course's own class may never be told the maze's name.
        is_given = name is None or takes_any_name or (isinstance(name, str) and is_same_file(name, given_name))
        send("open", given_name if is_given else name, False)

    def __dir__(self):
        """Python guesses from these at what a misspelt name meant, and should keep to the program's spelling."""
        uses_ours = any(file.names & our_spellings for file in program.used)
        return [name for name in super().__dir__() if uses_ours or name not in our_spellings]


def is_same_file(name, other):
    return os.path.abspath(name) in (os.path.abspath(other), f"/{other}")


def open_for_solve(name):
    send("open", name, True)
    return object.__new__(Maze)


def define(api):
    overloads = {}
    for index, method in enumerate(api):
        our_spellings.update(set(method["names"][:1]) - set(method["names"][1:]))
        for name in method["names"]:
            overloads.setdefault(name, {})[len(method["parameters"])] = (index, method["parameters"])
    for name, by_count in overloads.items():
        function = plain_method(by_count[0][0]) if list(by_count) == [0] else method_with_arguments(name, by_count)
        function.__name__, function.__qualname__ = name, f"Maze.{name}"
        setattr(Maze, name, function)
    builtins.Maze = Maze
    # A file of the program's can take the place of the first two, and can then reach this class by the third.
    for name in ("maze", "Maze", "mazegrade"):
        sys.modules[name] = types.ModuleType(name)
        sys.modules[name].Maze = Maze


def plain_method(index):
    def method(self):
        return send(index)

    return method


def method_with_arguments(name, by_count):
    def method(self, *args, **named):
        index, parameters = by_count.get(len(args) + len(named), (None, None))
        if index is None or (named and set(named) != set(parameters[len(args) :])):
            forms = " or ".join(f"{name}({', '.join(wanted)})" for _, wanted in by_count.values())
            raise TypeError(f"Maze.{name}() was given the wrong arguments. Call it as {forms}")
        if named:
            args += tuple(named[parameter] for parameter in parameters[len(args) :])
        return send(index, *args)

    return method
