"""Tells the host how an exception ended a run."""

import sys

from . import lacking, program, send
from .error_text import text_of

MAX_FRAMES = 200


def report(error):
    calls = own_calls(error)
    # The host knows the line by the address of the code and the offset in it.
    places = [part for call in calls for part in (id(call.tb_frame.f_code), call.tb_lasti)]
    if isinstance(error, SystemExit):
        if not isinstance(error.code, int | None):
            print(error.code, file=sys.stderr)
        send("exited", error.code if isinstance(error.code, int) else int(error.code is not None), *places)
    if isinstance(error, RecursionError | MemoryError):
        send("limit", "depth" if isinstance(error, RecursionError) else "memory", *places)
    text = text_of(error)
    if lacked := lacking.cause_of(error, text, text_of_line(calls[0]) if calls else ""):
        send("lacks", lacked, *places)
    if isinstance(error, SyntaxError) and error.filename in program.files:
        send("does-not-compile", text, program.files[error.filename].index, error.lineno or 1)
    send("crashed", text, *places)


def text_of_line(call):
    lines = program.files[call.tb_frame.f_code.co_filename].text.split("\n")
    return "".join(lines[(call.tb_lineno or 1) - 1 :][:1])


def own_calls(error):
    """The entries of its traceback that are in the program, innermost first."""
    entries = []
    entry = error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    own = [entry for entry in entries if entry.tb_frame.f_code.co_filename in program.files]
    return own[: -MAX_FRAMES - 1 : -1]
