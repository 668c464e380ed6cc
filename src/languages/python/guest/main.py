"""What the host calls: `load` once for each program, and `run` once for each maze, from a snapshot of what it left."""

import atexit
import builtins
import gc
import json
import random
import sys
import types

from . import ending, error_text, lacking, maze_class, program, send, system

# Compiling one of these takes longer than a program's runs do, so the usual ones are in the saved memory.
USUAL_MODULES = """abc bisect collections copy dataclasses datetime enum functools heapq itertools math operator os
    pathlib queue re string time typing""".split()


def load(setup_text):
    setup = json.loads(setup_text)
    if "api" in setup:
        maze_class.define(setup["api"])
    problems = program.load(setup["files"])
    gc.freeze()
    return json.dumps({"problems": problems, "usedPaths": [file.path for file in program.used]})


def run(setup_text):
    setup = json.loads(setup_text)
    maze_name = setup.get("mazeName")
    random.seed(setup["seed"])
    sys.argv = [program.entry().location, *([] if maze_name is None else [maze_name]), *setup["args"]]
    try:
        try:
            has_entry = start(maze_name)
        finally:
            atexit._run_exitfuncs()
            flush()
    except BaseException as error:
        ending.report(error)
    send("finished", has_entry)


def start(maze_name):
    """Runs the script, and then its `solve` unless it has moved by itself. Says whether there is a `solve`."""
    entry = program.entry()
    # A guard that never looks at the arguments cannot open the test's maze, so it is for trying things at home.
    is_imported = maze_name is not None and entry.defines_solve and not program.reads_arguments()
    module = types.ModuleType(entry.stem if is_imported else "__main__")
    module.__file__ = entry.location
    module.__package__ = entry.package
    sys.modules["__main__"] = module
    sys.modules.setdefault(module.__name__, module)
    exec(entry.code, vars(module))
    solve = vars(module).get("solve")
    if maze_name is None or not takes_one_argument(solve):
        return False
    if not send("has-moved"):
        result = solve(maze_class.open_for_solve(maze_name))
        if isinstance(result, types.CoroutineType):
            send("forbidden", "async def solve")
    return True


def takes_one_argument(function):
    function = getattr(function, "__wrapped__", function)
    if not isinstance(function, types.FunctionType):
        return callable(function)
    code = function.__code__
    needed = code.co_argcount - len(function.__defaults__ or ())
    return needed <= 1 and (code.co_argcount > 0 or "args" in code.co_varnames)


def flush():
    """A program may have put a stream with a buffer in the place of ours."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "flush") and not getattr(stream, "closed", False):
            stream.flush()


for name in USUAL_MODULES:
    __import__(name)
system.adapt()
error_text.rehearse()
builtins.__import__ = lacking.import_or_stand_in
gc.collect()
gc.freeze()
