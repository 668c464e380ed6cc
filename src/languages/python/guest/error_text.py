"""An error in Python's own words, with its guess at what was meant."""

from traceback import TracebackException

MAX_LENGTH = 1000


def text_of(error):
    try:
        lines = list(TracebackException.from_exception(error, limit=0, compact=True).format_exception_only())
    except Exception:
        return type(error).__name__
    # A syntax error has its place before it, and any other has its notes after it.
    return lines[-1 if isinstance(error, SyntaxError) else 0].strip()[:MAX_LENGTH]


def problem_in(path, error):
    """As the host's `CompileProblem`."""
    if isinstance(error, SyntaxError) and "too many nested" not in error.msg:
        problem = {"file": path, "line": error.lineno or 1, "message": text_of(error)}
        return {**problem, "column": error.offset} if (error.offset or 0) > 0 else problem
    return {"file": path, "limit": "size", "message": "The code is nested too deeply to compile."}


def rehearse():
    """Python imports what its guesses need only when it first makes one."""
    for mistake in ("whille True: pass", "prnt()", "[].apend"):
        try:
            exec(mistake)
        except Exception as error:
            text_of(error)
