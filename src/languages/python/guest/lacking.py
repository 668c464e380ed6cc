"""A module that we do not have costs nothing until it is used. That use is then a limit of ours, and not a crash."""

import builtins
import errno
import re
import sys
from _suggestions import _generate_suggestions

from . import program, send
from .imports import WITHHELD
from .system import only_tidies_screen

usual_import = builtins.__import__
# The usual ways to use a value. Any other use is a TypeError, which `cause_of` knows.
USES = """call getitem setitem setattr iter len bool contains enter str format int float index instancecheck
    subclasscheck eq ne lt le gt ge add radd sub rsub mul rmul truediv rtruediv""".split()
# No package has a name like one of these.
OFTEN_MISSPELT = ("collections", "dataclasses", "functools", "itertools", "random")
# What these have depends on the operating system, so a member that is missing here need not be misspelt.
OF_THE_SYSTEM = ("os", "select", "signal")

# What the program calls each thing that we lack, with that thing's full name.
names = {}
# The modules of `from module import *`. A name that is not defined may be one of theirs.
imported_whole = []
# What the program's own classes extend. Such a class lacks whatever its base would have given it.
bases = []


class StandIn:
    """Stands for a module, or for anything in one."""

    def __init__(self, name):
        vars(self)["__name__"] = name

    def __getattr__(self, member):
        if member == "__all__":
            imported_whole.append(self.__name__)
            return []
        return StandIn(f"{self.__name__}.{member}")

    def __repr__(self):
        # A dataclass shows its fields' types in its own docstring.
        return refuse(self) if sys._getframe(1).f_code.co_filename in program.files else self.__name__

    def __mro_entries__(self, _):
        bases.append(self.__name__)
        return (type(self.__name__, (), {"__new__": lambda *args, **named: refuse(self)}),)


def refuse(stand_in, *args, **named):
    if stand_in.__name__ in ("subprocess.run", "subprocess.call") and args and only_tidies_screen(args[0]):
        return 0
    return send("forbidden", stand_in.__name__)


for use in USES:
    setattr(StandIn, f"__{use}__", refuse)


def import_or_stand_in(name, globals=None, locals=None, fromlist=(), level=0):
    top = name.partition(".")[0]
    caller = sys._getframe().f_back
    importer = caller and program.files.get(caller.f_code.co_filename)
    # C code imports with an empty list of names, while the program's frame is the innermost.
    if not importer or level > 0 or fromlist == []:
        return usual_import(name, globals, locals, fromlist, level)
    statements = [one for one in importer.imports if one.line == caller.f_lineno and one.module == name]
    try:
        if top not in WITHHELD or program.has_module(top):
            return usual_import(name, globals, locals, fromlist, level)
    except ModuleNotFoundError as error:
        if not is_lacking(error.name):
            raise
        if any(one.has_fallback for one in statements):
            remember(statements)
            raise
    remember(statements)
    return StandIn(name if fromlist else top)


def remember(statements):
    for one in statements:
        names.update(one.bound)


def is_lacking(name):
    """Not a part of a module that is here, or a slip in its name, such as Queue for queue."""
    top = name.partition(".")[0]
    known = {*sys.stdlib_module_names, *(file.stem for file in program.files.values())}
    alike = [other for other in OFTEN_MISSPELT if abs(len(other) - len(top)) <= 1]
    is_slip = top.lower() in (other.lower() for other in known) or _generate_suggestions(alike, top)
    return top not in sys.modules and (top in known or not is_slip)


def cause_of(error, text, line):
    """What we lack, if an uncaught error may follow from that. `text` is its message, and `line` the failing one."""
    if isinstance(error, ModuleNotFoundError):
        return error.name if error.name and is_lacking(error.name) else None
    if isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOTSUP, errno.ENOTTY):
        return f"a part of the operating system ({error.strerror})"
    if isinstance(error, OverflowError) and re.search("C (ssize_t|long|int)|index-sized", text):
        return "a length or an index beyond 32 bits"
    if isinstance(error, NameError) and error.name and imported_whole:
        return f"{imported_whole[-1]}.{error.name}"
    if (member := missing_member(error)) and "Did you mean" not in text:
        return member
    if isinstance(error, NameError | AttributeError | TypeError):
        named = [names[word] for word in re.findall(r"\w+", line) if word in names]
        return next(iter([*named, *bases, *(names.values() if "StandIn" in text else ())]), None)
    return None


def missing_member(error):
    """Our `maze` has only the class, while the one that a course gave for home may have more."""
    if isinstance(error, AttributeError) and isinstance(error.obj, type(sys)):
        module, member = error.obj.__name__, error.name
    elif isinstance(error, ImportError):
        module, member = error.name, error.name_from
    else:
        return None
    may_differ = module in OF_THE_SYSTEM or (module == "maze" and not program.has_module("maze"))
    return may_differ and member and f"{module}.{member}"
