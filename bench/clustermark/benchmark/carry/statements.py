"""A source file as a list of statements, and which of them a probe ran."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypedDict

from clustermark.sources.syntax import parse

BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
Function = ast.FunctionDef | ast.AsyncFunctionDef
# These do nothing at their own line.
_IDLE = (ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal, ast.Try)


class Evidence(TypedDict):
    """By the statements' numbers, which no comment or formatting can shift."""

    ran: list[int]
    entered: list[int]  # Conditions that held at least once.
    skipped: list[int]  # Conditions that failed at least once.


@dataclass(frozen=True, eq=False)
class Statement:
    number: int
    node: ast.AST
    parent: "Statement | None"
    block: str  # The field of its parent that holds it.

    @property
    def ancestors(self) -> list["Statement"]:
        """Outermost first, and itself last."""
        return [*self.parent.ancestors, self] if self.parent else [self]

    @property
    def function(self) -> "Statement | None":
        """The outermost function that it is, or lies in."""
        return next((one for one in self.ancestors if isinstance(one.node, Function)), None)

    @property
    def head(self) -> list[ast.AST]:
        """Its nodes, without those of the statements inside it."""
        fields = [value for name, value in ast.iter_fields(self.node) if name not in BLOCKS]
        parts = [part for value in fields for part in (value if isinstance(value, list) else [value])]
        return [self.node, *(node for part in parts if isinstance(part, ast.AST) for node in ast.walk(part))]

    @property
    def lines(self) -> set[int]:
        return {vars(node)["lineno"] for node in self.head if "lineno" in vars(node)}


@lru_cache(maxsize=1024)
def statements(source: bytes) -> list[Statement]:
    found: list[Statement] = []

    def add(node: ast.AST, parent: Statement | None) -> None:
        for block in BLOCKS:
            for child in getattr(node, block, []):
                found.append(Statement(len(found), child, parent, block))
                add(child, found[-1])

    add(parse(source) or ast.Pass(), None)
    return [statement for statement in found if not isinstance(statement.node, _IDLE)]


def evidence_from(source: bytes, arcs: Sequence[Sequence[int]]) -> Evidence:
    """`arcs` are coverage.py's jumps from one line to the next."""
    executed = {line for arc in arcs for line in arc}
    evidence = Evidence(ran=[], entered=[], skipped=[])
    for statement in statements(source):
        node, lines = statement.node, statement.lines
        # A definition counts once it is called. Its own line runs on import, whatever it holds.
        if executed & (set(_lines(node.body)) if isinstance(node, Function) else lines):
            evidence["ran"].append(statement.number)
        if isinstance(node, ast.If):
            body, onwards = set(_lines(node.body)), {end for start, end in arcs if start in lines} - lines
            evidence["entered"] += [statement.number] if onwards & body else []
            evidence["skipped"] += [statement.number] if onwards - body else []
    return evidence


def _lines(block: list[ast.stmt]) -> Iterator[int]:
    for node in block:
        yield from range(node.lineno, (node.end_lineno or node.lineno) + 1)
