"""What the host calls: `load` once for each program, and `run` once for each maze, from a snapshot of what it left."""

import atexit
import builtins
import gc
import json
import os
import random
import sys

from . import ending, entry, error_text, lacking, maze_class, program, send, system

# Compiling one of these takes longer than a program's runs do, so the usual ones are in the saved memory.
USUAL_MODULES = """abc bisect collections copy dataclasses datetime enum functools heapq itertools math operator os
    pathlib queue re string time typing""".split()


def load(setup_text):
    setup = json.loads(setup_text)
    if "api" in setup:
        maze_class.define(setup["api"])
    problems = program.load(setup["files"])
    if not problems:
        entry.prepare()
    gc.freeze()
    return json.dumps({"problems": problems, "usedPaths": [file.path for file in program.used]})


def run(setup_text):
    setup = json.loads(setup_text)
    maze_name = setup.get("mazeName")
    maze_class.given_name = maze_name or ""
    random.seed(setup["seed"])
    sys.argv = [os.path.basename(program.entry().path), *([] if maze_name is None else [maze_name]), *setup["args"]]
    try:
        try:
            has_entry = entry.start(maze_name)
        finally:
            atexit._run_exitfuncs()
            flush()
    except BaseException as error:
        ending.report(error)
    send("finished", has_entry)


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
