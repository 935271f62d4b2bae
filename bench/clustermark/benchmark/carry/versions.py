"""One version of the code, written out so that what was only moved or renamed reads the same as in the other."""

import ast
from collections.abc import Iterable
from typing import Any

from clustermark.benchmark.carry.recorded_code import Code
from clustermark.benchmark.carry.statements import BLOCKS, Function, Statement, statements
from clustermark.sources.syntax import dump, parse

_NAME_FIELDS = ("id", "attr", "arg", "name")
Unit = list[Statement]


class Version:
    """It holds the statements of those files that the `other` code does not have as they are."""

    def __init__(self, code: Code, other: Code) -> None:
        paths = {name: code.tree.path(name) for name in code.sources if name.endswith(".py")}
        sources = {name: path.read_bytes() for name, path in paths.items() if path.is_file()}
        nodes = [node for source in sources.values() for statement in statements(source) for node in statement.head]
        self.mentioned = _names(nodes)
        self.functions = _names(node for node in nodes if isinstance(node, Function))
        self._defined = _names(filter(_defines, nodes))
        edited = [name for name in sources if code.sources[name] not in other.sources.values()]
        self.file_of = {statement: name for name in edited for statement in statements(sources[name])}
        self._origins = {name: _origins(sources[name]) for name in edited}
        self._spelling: dict[str, str] = {}
        # A function's statements form one unit, and any other statement is a unit by itself.
        self.units: dict[Statement, Unit] = {}
        for statement in self.file_of:
            self.units.setdefault(statement.function or statement, []).append(statement)

    def text(self, statement: Statement, node: ast.AST | None = None, keep_numbers: bool = True) -> str:
        """Of a `node` in it; or else of itself, with its place in its function, because indentation is behaviour."""
        origins = self._origins[self.file_of[statement]]

        def shown(owner: ast.AST, field: str, value: Any) -> Any:
            is_hint = field == "returns" or (field == "annotation" and isinstance(owner, ast.arg))
            if is_hint or (owner is statement.node and field in BLOCKS):
                return None
            if field in _NAME_FIELDS and isinstance(value, str):
                name = origins.get(value, value) if field == "id" else value
                return self._spelling.get(name, name)
            return 0 if not keep_numbers and type(value) in (int, float) else value

        if node:
            return dump(node, shown)
        ancestors = statement.ancestors
        inside = ancestors[ancestors.index(statement.function) + 1 :] if statement.function else []
        return "/".join([*(one.block for one in inside), dump(statement.node, shown)])

    def whole(self, unit: Unit) -> tuple[str, ...]:
        return tuple(map(self.text, unit))

    def body(self, unit: Unit) -> tuple[str, ...]:
        """A function but for its name."""
        first = vars(unit[0].node)
        return (
            *(self.text(unit[0], part) for part in [first["args"], *first["decorator_list"]]),
            *self.whole(unit[1:]),
        )


def align(old: Version, new: Version) -> set[Statement]:
    """Give renamed things one spelling on both sides. Returns the functions whose body lives on under another name."""
    for one, other in ((old, new), (new, old)):
        one._spelling = dict.fromkeys(one._defined - other.mentioned, "?")
    bodies: dict[tuple[str, ...], list[Statement]] = {}
    for first, unit in new.units.items():
        if first.function:
            bodies.setdefault(new.body(unit), []).append(first)
    renamed, living_on = {}, set()
    for first, unit in old.units.items():
        for twin in bodies.get(old.body(unit), ()) if first.function else ():
            before, after = vars(first.node)["name"], vars(twin.node)["name"]
            if before not in new.functions or after not in old.functions:  # Two functions may not just swap names.
                living_on |= {first, twin}
                if before not in new.functions:
                    renamed[before] = after
    # A function that was renamed and also edited is another one, so its callers have changed.
    for one in (old, new):
        blanked = {name: "?" for name in one._spelling if name not in one.functions}
        one._spelling = blanked | renamed  # On both sides, because other things may still have the old name.
    return living_on


def name_of(node: ast.AST) -> str | None:
    values = (getattr(node, field, None) for field in _NAME_FIELDS)
    return next((value for value in values if isinstance(value, str)), None)


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    return set(filter(None, map(name_of, nodes)))


def _defines(node: ast.AST) -> bool:
    return isinstance(node, Function | ast.ClassDef | ast.arg) or isinstance(getattr(node, "ctx", None), ast.Store)


def _origins(source: bytes) -> dict[str, str]:
    """What each imported name stands for. The project's own modules may move, so only a library's is part of it."""
    origins: dict[str, str] = {}
    for node in ast.walk(parse(source) or ast.Pass()):
        if isinstance(node, ast.Import):
            origins |= {alias.asname: alias.name for alias in node.names if alias.asname}
        elif isinstance(node, ast.ImportFrom):
            is_own = node.level or (node.module or "").startswith("clustermark")
            prefix = "" if is_own else f"{node.module}."
            origins |= {alias.asname or alias.name: prefix + alias.name for alias in node.names}
    return origins
