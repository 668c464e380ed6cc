"""Tells the host how an exception ended a run."""

import sys

from . import lacking, program, send
from .error_text import text_of

MAX_FRAMES = 200


def report(error):
    places = places_of(error)
    if isinstance(error, SystemExit):
        if not isinstance(error.code, int | None):
            print(error.code, file=sys.stderr)
        send("exited", error.code if isinstance(error.code, int) else int(error.code is not None), *places)
    if isinstance(error, RecursionError | MemoryError):
        send("limit", "depth" if isinstance(error, RecursionError) else "memory", *places)
    if lacked := lacking.cause_of(error):
        send("lacks", lacked, *places)
    if isinstance(error, SyntaxError) and error.filename in program.files:
        send("does-not-compile", text_of(error), program.files[error.filename].index, error.lineno or 1)
    send("crashed", text_of(error), *places)


def places_of(error):
    """The address of the code and the offset in it, for each call of the program's own, innermost first."""
    entries = []
    entry = error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    own = [entry for entry in entries if entry.tb_frame.f_code.co_filename in program.files]
    return [part for entry in reversed(own[-MAX_FRAMES:]) for part in (id(entry.tb_frame.f_code), entry.tb_lasti)]
