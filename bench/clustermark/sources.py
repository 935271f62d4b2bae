"""Which source files a module depends on, so that an edit outdates only the results it can reach."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from clustermark.files import hash_path, hash_value

_PACKAGE = Path(__file__).parent
METHODS_PACKAGE = "clustermark.methods"


def hash_code(*modules: str, methods: Path | None = None) -> str:
    """One hash of these modules and of every clustermark module they import, at any depth.

    `methods` is the folder that holds the modules of `clustermark.methods`.
    """
    hashes: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in hashes and (file := _source_file(module, methods)):
            hashes[module] = hash_path(file)
            waiting += _imports(file.read_bytes(), module.rpartition(".")[0])
    return hash_value(hashes)


def _source_file(module: str, methods: Path | None) -> Path | None:
    parts = module.split(".")
    if methods and module.startswith(f"{METHODS_PACKAGE}."):
        file = methods.joinpath(*parts[2:]).with_suffix(".py")
    elif parts[0] == "clustermark" and len(parts) > 1:
        file = _PACKAGE.joinpath(*parts[1:]).with_suffix(".py")
    else:
        return None
    # Listing the folder keeps a class `Task` from passing for task.py where file names ignore case.
    return file if file.is_file() and file.name in {entry.name for entry in file.parent.iterdir()} else None


@cache
def _imports(source: bytes, package: str) -> list[str]:
    try:
        return list(_imported_names(ast.parse(source), package))
    except SyntaxError:
        return []  # Importing the file reports this, with its line.


def _imported_names(node: ast.AST, package: str) -> Iterator[str]:
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return
        case ast.Import(names=names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            base = ".".join(filter(None, [package.rsplit(".", level - 1)[0] if level else "", module]))
            yield base
            yield from (f"{base}.{alias.name}" for alias in names)
    for child in ast.iter_child_nodes(node):
        yield from _imported_names(child, package)
