"""The program's files: which of them it uses, their compiled code, and where imports find them."""

import ast
import contextlib
import posixpath
import sys
import types
from importlib.machinery import SourceFileLoader

from . import send
from .error_text import problem_in
from .imports import WITHHELD, imports_in

FOLDER = "/program"
# What Python has imported before a script starts, so that no file of the script's can take its place.
AT_START = frozenset(sys.builtin_module_names) | {"abc", "codecs", "encodings", "io", "os", "posixpath", "site", "stat"}
LIBRARY_PATH = [folder for folder in sys.path if not folder.endswith((".zip", "lib-dynload", "site-packages"))]
RETURN_WATCHER = 3

# By their whole paths. The one that starts the program comes first.
files = {}
used = []
is_beside_provided = False


class File:
    def __init__(self, index, path, isProvided, isRequired):
        self.index = index
        self.path = path
        self.is_provided = isProvided
        self.is_required = isRequired
        self.location = posixpath.join(FOLDER, path)
        self.stem = posixpath.basename(path).removesuffix(".py")
        self.package = posixpath.dirname(path).replace("/", ".") or None
        self.text = ""
        self.code = None
        self.imports = []
        # Of all the variables, members and modules that its code uses.
        self.names = set()

    def compile(self):
        if self.code is None:
            self.text = send("source", self.index)
            code = compile(self.text, self.location, "exec", dont_inherit=True)
            self.announce(code)
            self.code = code
            if "import" in self.text:
                self.imports = list(imports_in(ast.parse(self.text).body))
        return self.code

    def announce(self, code):
        """Tells the host the line of each instruction."""
        send("compiled", self.index, id(code), repr(list(code.co_lines())))
        self.names.update(code.co_names)
        if is_beside_provided and not self.is_provided and code.co_name != "<module>":
            sys.monitoring.set_local_events(RETURN_WATCHER, code, sys.monitoring.events.PY_RETURN)
        for constant in code.co_consts:
            if isinstance(constant, types.CodeType):
                self.announce(constant)


def entry():
    return next(iter(files.values()))


def has_module(name):
    """Whether the program has one of this name beside its first file."""
    stem = posixpath.join(posixpath.dirname(entry().location), name)
    return any(path == f"{stem}.py" or path.startswith(f"{stem}/") for path in files)


def load(listed):
    """Compiles all that the program is seen to import, and gives the errors that would surely stop it."""
    global is_beside_provided
    for index, about in enumerate(listed):
        file = File(index, **about)
        files[file.location] = file
    is_beside_provided = any(file.is_provided for file in files.values())
    if is_beside_provided:
        # The instructor's code may print or walk what the student's returned, and that line is then the one to show.
        sys.monitoring.use_tool_id(RETURN_WATCHER, "mazegrade")
        sys.monitoring.register_callback(RETURN_WATCHER, sys.monitoring.events.PY_RETURN, on_return)

    own, outer = folders_to_search()
    problems = compile_used([own, *outer])
    import_library_modules()
    for location in files:
        name = location.removeprefix(f"{own}/").removesuffix(".py").removesuffix("/__init__")
        if name in sys.modules and name not in AT_START:
            forget(name)
    sys.path[:] = [own, *LIBRARY_PATH, *outer]
    return problems


def on_return(code, offset, value):
    send("returning")


def folders_to_search():
    """Python looks beside the script. An IDE also looks in the project's folder, which may be any that is above it."""
    folders = []
    for file in files.values():
        folder = posixpath.dirname(file.location)
        while (file is entry() or file.is_required or file.is_provided) and folder != "/":
            folders.append(folder)
            folder = posixpath.dirname(folder)
    own, *outer = dict.fromkeys(folders)
    return own, outer


def compile_used(folders):
    used.extend(file for file in files.values() if file is entry() or file.is_required)
    errors = {}
    imported = {}
    for file in used:
        try:
            file.compile()
        except (SyntaxError, RecursionError, MemoryError) as error:
            errors[file] = error
        imported[file] = [(target, one.is_sure) for one in file.imports for target in files_for(one, file, folders)]
        used.extend({target: None for target, _ in imported[file] if target not in used})
    # An error in a file that is imported only in some case stops nothing until then, as in Python itself.
    needed = [file for file in used if file is entry() or file.is_required or file.is_provided]
    for file in needed:
        needed.extend({target: None for target, is_sure in imported[file] if is_sure and target not in needed})
    empty = [file for file in needed if file.is_required and file not in errors and not has_code(file)]
    return [
        *(problem_in(file.path, errors[file]) for file in needed if file in errors),
        *({"file": file.path, "line": 1, "message": "there is no code in this file"} for file in empty),
    ]


def has_code(file):
    return any(name != "__doc__" for name in file.code.co_names) or any(
        not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)) for node in ast.parse(file.text).body
    )


def files_for(one, importer, folders):
    """The modules and packages of the program's that one import may load."""
    if one.level > 0:
        folders = [posixpath.normpath(posixpath.join(importer.location, *[".."] * one.level))]
    elif one.top in AT_START:
        return []
    elif one.top in sys.stdlib_module_names:
        folders = folders[:1]
    parts = one.module.split(".") if one.module else []
    chains = [parts[:count] for count in range(1, len(parts) + 1)] + [[*parts, name] for name in one.names]
    for folder in folders:
        stems = [posixpath.join(folder, *chain) for chain in chains]
        found = [files[path] for stem in stems for path in (f"{stem}/__init__.py", f"{stem}.py") if path in files]
        if found:
            return found
    return []


def import_library_modules():
    """Once for the program, and not once for each maze. None of the program's own code can be found yet."""
    sys.path[:] = LIBRARY_PATH
    for name in dict.fromkeys(one.top for file in used for one in file.imports if one.level == 0):
        if name in sys.stdlib_module_names and name not in WITHHELD and not has_module(name):
            with contextlib.suppress(ImportError):
                __import__(name)


def forget(name):
    """Lets the program's own queue.py take the place of the library's, which is already imported."""
    for module in [module for module in sys.modules if module.partition(".")[0] == name]:
        del sys.modules[module]


def code_for_import(loader, name, usual=SourceFileLoader.get_code):
    file = files.get(posixpath.abspath(loader.path))
    return file.compile() if file else usual(loader, name)


SourceFileLoader.get_code = code_for_import
