"""The imports that a file's syntax shows."""

import ast
from typing import NamedTuple

# These would import, but all that they do is beyond the sandbox. As stand-ins they are refused by their own names.
WITHHELD = frozenset(
    """_posixsubprocess _socket antigravity asyncio concurrent ctypes ftplib http imaplib multiprocessing poplib pty
    smtplib socket socketserver ssl subprocess this webbrowser xmlrpc""".split()
)
BINDINGS = (ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


class Import(NamedTuple):
    module: str
    names: list
    # What the file calls each thing that it brings, with that thing's full name.
    bound: dict
    # The number of dots before a relative import.
    level: int
    line: int
    # It is carried out whenever its file is.
    is_sure: bool
    # The program has something else to use if it fails.
    has_fallback: bool

    @property
    def top(self):
        return self.module.partition(".")[0]


def imports_in(statements, is_sure=True, has_fallback=False):
    for node in statements:
        if isinstance(node, ast.Import):
            for alias in node.names:
                bound = {alias.asname or alias.name.partition(".")[0]: alias.name}
                yield Import(alias.name, [], bound, 0, node.lineno, is_sure, has_fallback)
        elif isinstance(node, ast.ImportFrom):
            bound = {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
            names = [alias.name for alias in node.names]
            yield Import(node.module or "", names, bound, node.level, node.lineno, is_sure, has_fallback)
        else:
            is_guarded = is_fallback(node) if isinstance(node, ast.Try) else has_fallback
            yield from imports_in(getattr(node, "body", ()), False, is_guarded)
            for field in ("orelse", "handlers", "finalbody", "cases"):
                yield from imports_in(getattr(node, field, ()), False, has_fallback)


def is_fallback(node):
    """A handler that gives up would turn a module that we lack into the student's failure."""
    parts = [part for handler in node.handlers for part in ast.walk(handler)]
    words = {getattr(part, "id", None) or getattr(part, "attr", None) for part in parts}
    gives_up = words & {"exit", "_exit", "quit"} or any(isinstance(part, ast.Raise | ast.Return) for part in parts)
    return (
        bool(parts) and not gives_up and (only_sets_up(node.body) or any(isinstance(part, BINDINGS) for part in parts))
    )


def only_sets_up(statements):
    """Whether their calls name nothing but what they import. The work itself would be skipped along with the import."""
    imported = {name for one in imports_in(statements) for name in one.bound}
    calls = [part for statement in statements for part in ast.walk(statement) if isinstance(part, ast.Call)]
    return all(part.id in imported for call in calls for part in ast.walk(call) if isinstance(part, ast.Name))
