"""Starts a program: as a script, and then by its `solve`, if the script has not done that itself."""

import ast
import sys
import types
from inspect import CO_VARARGS

from . import maze_class, program, send

is_guard_for_home = False
calls_solve = False


def start(maze_name):
    """Says whether the program has a `solve` to start at."""
    entry = program.entry()
    module = types.ModuleType(entry.stem if maze_name is not None and is_guard_for_home else "__main__")
    module.__file__ = entry.location
    module.__package__ = entry.package
    sys.modules["__main__"] = module
    sys.modules.setdefault(module.__name__, module)
    exec(entry.code, vars(module))
    solve = vars(module).get("solve")
    if maze_name is None or not takes_one_argument(solve):
        return False
    if not send("has-moved") and not (maze_class.is_open and calls_solve):
        result = solve(maze_class.open_for_solve(maze_name))
        if isinstance(result, types.CoroutineType):
            send("forbidden", "async def solve")
    return True


def prepare():
    """`solve(maze)` is a whole program, so the rest of its file may only be for trying it at home."""
    global is_guard_for_home, calls_solve
    entry = program.entry()
    # A program that has no guard and opens no maze needs no closer look.
    if not any(file.names & {"Maze", "__name__"} for file in program.used):
        return
    tree = ast.parse(entry.text)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
    calls_solve = any(call.func.id == "solve" for call in calls)
    solves = [node.args for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "solve"]
    if not any(fits_one(len(args.posonlyargs + args.args), len(args.defaults), args.vararg) for args in solves):
        return
    maze_class.takes_any_name = True
    is_guard_for_home = not (
        program.is_beside_provided
        or any(file.names & {"argv", "argparse"} for file in program.used)
        or any(call.func.id == "Maze" and not call.args and not call.keywords for call in calls)
        or set_under_guard(tree) & names_in_functions(entry.code)
    )


def set_under_guard(tree):
    guards = [node for node in tree.body if isinstance(node, ast.If) and "__name__" in ast.dump(node.test)]
    names = set()
    for node in (node for guard in guards for node in ast.walk(guard)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias | ast.FunctionDef | ast.ClassDef):
            names.add(getattr(node, "asname", None) or node.name.partition(".")[0])
    return names


def names_in_functions(code):
    inner = [constant for constant in code.co_consts if isinstance(constant, types.CodeType)]
    return {name for function in inner for name in (*function.co_names, *names_in_functions(function))}


def takes_one_argument(function):
    function = getattr(function, "__wrapped__", function)
    if not isinstance(function, types.FunctionType):
        return callable(function)
    code = function.__code__
    return fits_one(code.co_argcount, len(function.__defaults__ or ()), code.co_flags & CO_VARARGS)


def fits_one(parameters, defaults, takes_more):
    return parameters - defaults <= 1 and bool(parameters or takes_more)
