"""A module that we do not have costs nothing until it is used. That use is then a limit of ours, and not a crash."""

import builtins
import errno
import sys

from . import program, send
from .error_text import text_of
from .imports import WITHHELD

usual_import = builtins.__import__
# Every way to use a value, except to ask it for a member.
USES = """call getitem setitem setattr iter len bool contains enter str repr format int float index neg invert
    lt le gt ge add sub mul truediv floordiv mod pow matmul and or xor radd rsub rmul rtruediv rfloordiv rmod rpow
    rmatmul rand ror rxor instancecheck subclasscheck""".split()
# What these have depends on the operating system, so a member that is missing here need not be misspelt.
OF_THE_SYSTEM = ("os", "select", "signal", "time")

# The lacking modules of `from module import *`. A name that is not defined may be one of theirs.
imported_whole = []


class StandIn:
    """Stands for a module, or for anything in one."""

    def __init__(self, name):
        vars(self)["__name__"] = name

    def __getattr__(self, member):
        if member == "__all__":
            imported_whole.append(self.__name__)
            return []
        return StandIn(f"{self.__name__}.{member}")

    def __mro_entries__(self, bases):
        return (type(self.__name__, (), {"__new__": lambda *args, **named: refuse(self)}),)


def refuse(stand_in, *args, **named):
    send("forbidden", stand_in.__name__)


for use in USES:
    setattr(StandIn, f"__{use}__", refuse)


def import_or_stand_in(name, globals=None, locals=None, fromlist=(), level=0):
    top = name.partition(".")[0]
    caller = sys._getframe().f_back
    importer = caller and program.files.get(caller.f_code.co_filename)
    # C code imports with an empty list of names, while the program's frame is the innermost.
    if not importer or level > 0 or fromlist == [] or is_own(top):
        return usual_import(name, globals, locals, fromlist, level)
    try:
        if top not in WITHHELD:
            return usual_import(name, globals, locals, fromlist, level)
    except ModuleNotFoundError as error:
        has_fallback = any(one.line == caller.f_lineno and one.has_fallback for one in importer.imports)
        if has_fallback or not is_lacking(error.name):
            raise
    return StandIn(name if fromlist else top)


def is_own(top):
    return any(f"/{top}/" in path or path.endswith(f"/{top}.py") for path in program.files)


def is_lacking(name):
    """Not a slip in the name of a module that is here, such as Queue for queue."""
    top = name.partition(".")[0]
    if top in sys.modules:
        return False
    known = [*sys.stdlib_module_names, *(file.stem for file in program.files.values())]
    return top in sys.stdlib_module_names or top.lower() not in (other.lower() for other in known)


def missing_member(error):
    if isinstance(error, AttributeError) and any(error.obj is sys.modules.get(name) for name in OF_THE_SYSTEM):
        return error.obj and f"{error.obj.__name__}.{error.name}"
    is_imported = isinstance(error, ImportError) and error.name in OF_THE_SYSTEM and error.name_from
    return is_imported and f"{error.name}.{error.name_from}"


def cause_of(error):
    """What we lack, where an error that the program did not catch may follow from that."""
    if isinstance(error, NameError) and error.name and imported_whole:
        return f"{imported_whole[-1]}.{error.name}"
    if isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOTSUP, errno.ENOTTY):
        return f"a part of the operating system ({error.strerror})"
    if (member := missing_member(error)) and "Did you mean" not in text_of(error):
        return member
    is_missing = isinstance(error, ModuleNotFoundError) and error.name and not is_own(error.name.partition(".")[0])
    return error.name if is_missing and is_lacking(error.name) else None
