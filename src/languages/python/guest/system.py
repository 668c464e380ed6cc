"""The parts of the standard library that would wait, or reach outside, and what a program gets in their place."""

import _thread
import builtins
import os
import queue
import re
import sys
import threading
import time
from _sitebuiltins import Quitter

from . import send

# A search of 100 by 100 cells can be 10,000 cells deep, with a few calls for each.
RECURSION_LIMIT = 50_000
# What programs run to tidy the screen, which a graded one does not have.
SCREEN_COMMANDS = ("", "cls", "clear", "color", "title", "mode", "chcp", "pause")
STARTS_A_PROCESS = "popen fork forkpty execv execve posix_spawn posix_spawnp spawnv spawnl kill killpg".split()


def adapt():
    builtins.exit, builtins.quit = Quitter("exit", "Ctrl-D"), Quitter("quit", "Ctrl-D")
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.setrecursionlimit = raise_recursion_limit
    time.sleep = sleep
    time.process_time = time.thread_time = time.perf_counter
    time.process_time_ns = time.thread_time_ns = time.perf_counter_ns
    os.system = run_command
    for name in STARTS_A_PROCESS:
        setattr(os, name, refusal(f"os.{name}"))
    threading.Thread.start = refusal("threading.Thread")
    _thread.start_new_thread = refusal("_thread.start_new_thread")
    threading.Condition.wait = wait
    queue.SimpleQueue = queue._PySimpleQueue


def raise_recursion_limit(limit, usual=sys.setrecursionlimit):
    """A program that asks for 5,000 means to raise Python's usual 1,000, and not to lower ours."""
    usual(min(max(limit, RECURSION_LIMIT), 2**31 - 1))


def sleep(seconds):
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    send("sleep", float(seconds))


def run_command(command):
    if not only_tidies_screen(command):
        send("forbidden", "os.system")
    return 0


def only_tidies_screen(command):
    line = " ".join(map(str, command)) if isinstance(command, list | tuple) else str(command)
    return all(part.strip().partition(" ")[0].lower() in SCREEN_COMMANDS for part in re.split("[|&;]", line))


def refusal(what):
    return lambda *args, **named: send("forbidden", what)


def wait(condition, timeout=None):
    """With one thread, nothing can happen while it waits."""
    if timeout is None:
        raise RuntimeError("this call would wait for ever, as get() does on an empty Queue")
    sleep(max(timeout, 0))
    return False
