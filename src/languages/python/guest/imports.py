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
            yield from (Import(alias.name, [], 0, node.lineno, is_sure, has_fallback) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = [alias.name for alias in node.names]
            yield Import(node.module or "", names, node.level, node.lineno, is_sure, has_fallback)
        elif hasattr(node, "body") or hasattr(node, "cases"):
            yield from imports_in(getattr(node, "body", ()), False, isinstance(node, ast.Try) and is_fallback(node))
            for field in ("orelse", "handlers", "finalbody", "cases"):
                yield from imports_in(getattr(node, field, ()), False)


def is_fallback(node):
    """A handler that only complains, or gives up, would turn a module that we lack into the student's failure."""
    statements = [statement for handler in node.handlers for statement in handler.body]
    gives_up = any(
        isinstance(one, ast.Raise) or "exit" in ast.dump(one) or "quit" in ast.dump(one) for one in statements
    )
    return not gives_up and any(isinstance(one, BINDINGS) for one in statements)
