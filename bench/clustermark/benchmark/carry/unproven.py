"""The changes between two versions of the code for which equal probes are no evidence."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from clustermark.benchmark.carry.probes import SAMPLE_ROWS
from clustermark.benchmark.carry.recorded_code import Code
from clustermark.benchmark.carry.statements import BLOCKS, Evidence, Function, Statement, statements
from clustermark.sources.syntax import dump

_NO_EVIDENCE = Evidence(ran=[], entered=[], skipped=[])
_NAME_FIELDS = ("id", "attr", "arg", "name")
_SHOWN_CHARACTERS = 100


def unproven_changes(old: Code, new: Code, evidence: Mapping[str, Evidence], added: Collection[str]) -> list[str]:
    """A line for each. `evidence` goes by the digest of a file, and `added` names the new settings.

    Code that was only moved or renamed is no change.
    """
    before, after = _Version(old, new, evidence), _Version(new, old, evidence)
    before.set_against(after)
    after.set_against(before)
    return [*after.unproven(before, added, ""), *before.unproven(after, (), "old ")]


class _Version:
    def __init__(self, code: Code, other: Code, evidence: Mapping[str, Evidence]) -> None:
        sources = {name: code.tree.path(name).read_bytes() for name in code.sources if code.tree.path(name).is_file()}
        files = {name: statements(source) for name, source in sources.items() if name.endswith(".py")}
        nodes = [node for file in files.values() for statement in file for node in statement.head]
        self._mentioned = {name for node in nodes if (name := _name_of(node))}
        self._defined = {name for node in nodes if _defines(node) and (name := _name_of(node))}
        self._renamed: set[str] = set()
        self._file_of = {
            statement: name
            for name, file in files.items()
            if code.sources[name] not in other.sources.values()
            for statement in file
        }
        self._evidence = {name: evidence.get(code.sources[name], _NO_EVIDENCE) for name in files}
        # A function's statements form one unit, and any other statement is a unit by itself.
        self._units: dict[Statement, list[Statement]] = {}
        for statement in self._file_of:
            self._units.setdefault(statement.function or statement, []).append(statement)

    def set_against(self, other: "_Version") -> None:
        """Names that only this version has are blanked, so that a renaming changes nothing."""
        self._renamed = self._defined - other._mentioned
        self._texts = {statement: self._text(statement) for statement in self._file_of}
        self._shapes = {self._text(statement, keep_numbers=False) for statement in self._file_of}
        self._numbers = {number for statement in self._file_of for number in _numbers(statement)}
        self._choices = {choice for statement in self._file_of for choice in self._choices_in(statement)}
        self._constants = {name for statement in self._file_of if (name := _constant_name(statement))}

    def unproven(self, other: "_Version", added: Collection[str], prefix: str) -> Iterator[str]:
        listed: set[Statement] = set()
        for statement in self._changed(other):
            if listed.isdisjoint(statement.ancestors) and (doubt := self._doubt(statement, other, added, not prefix)):
                if not self._ran(statement):
                    listed.add(statement)  # What lies inside it goes without saying.
                text = ast.unparse(statement.node).partition("\n")[0][:_SHOWN_CHARACTERS]
                yield f"{prefix}{self._file_of[statement]}:{min(statement.lines)}: {doubt}: {text}"

    def _changed(self, other: "_Version") -> Iterator[Statement]:
        theirs = other._units_without_twin(self)
        for first, unit in self._units_without_twin(other).items():
            name = _name_of(first.node)
            if first.function and name in self._renamed and not self._ran(first):
                continue  # Nothing can reach it but changed statements, which are judged themselves.
            namesakes = [one for key, one in theirs.items() if first.function and _name_of(key.node) == name]
            pool = [other._texts[statement] for one in namesakes or theirs.values() for statement in one]
            matcher = SequenceMatcher(None, [self._texts[statement] for statement in unit], pool, autojunk=False)
            for kind, start, end, _, _ in matcher.get_opcodes():
                yield from unit[start:end] if kind != "equal" else ()

    def _units_without_twin(self, other: "_Version") -> dict[Statement, list[Statement]]:
        twins = {other._whole(unit) for unit in other._units.values()}
        return {first: unit for first, unit in self._units.items() if self._whole(unit) not in twins}

    def _whole(self, unit: Sequence[Statement]) -> tuple[str, ...]:
        return tuple(self._texts[statement] for statement in unit)

    def _doubt(self, statement: Statement, other: "_Version", added: Collection[str], is_new: bool) -> str | None:
        node, evidence = statement.node, self._evidence[self._file_of[statement]]
        is_conditional = any(isinstance(one.node, ast.If) for one in statement.ancestors[:-1])
        if (statement.function or is_conditional) and not self._ran(statement):
            is_switched_off = any(_tests_only(one.node, added) and self._ran(one) for one in statement.ancestors)
            return None if is_switched_off else "no probe ran it"
        went_both_ways = statement.number in evidence["entered"] and statement.number in evidence["skipped"]
        if isinstance(node, ast.If) and statement.function and not went_both_ways and not _tests_only(node, added):
            return "the probes took it one way only"
        choices = {text: choice for text, choice in self._choices_in(statement).items() if text not in other._choices}
        if not all(_tests_only(choice, added) for choice in choices.values()):
            return "coverage cannot follow its condition"
        if any(number >= SAMPLE_ROWS for number in _numbers(statement) - other._numbers):
            return "it has a number beyond the size of a probe"
        is_redefined = _constant_name(statement) in other._constants
        has_other_numbers = _numbers(statement) and self._text(statement, keep_numbers=False) in other._shapes
        if is_new and (is_redefined or has_other_numbers) and self._texts[statement] not in other._texts.values():
            return "a constant changed"
        return None

    def _ran(self, statement: Statement) -> bool:
        return statement.number in self._evidence[self._file_of[statement]]["ran"]

    def _choices_in(self, statement: Statement) -> dict[str, ast.IfExp]:
        return {dump(node, self._shown): node for node in statement.head if isinstance(node, ast.IfExp)}

    def _text(self, statement: Statement, keep_numbers: bool = True) -> str:
        """With its place among the blocks of its function, because indentation is behaviour."""

        def shown(node: ast.AST, field: str, value: Any) -> Any:
            if node is statement.node and field in BLOCKS:
                return None
            return 0 if not keep_numbers and type(value) in (int, float) else self._shown(node, field, value)

        ancestors = statement.ancestors
        inside = ancestors[ancestors.index(statement.function) + 1 :] if statement.function else []
        return "/".join([*(one.block for one in inside), dump(statement.node, shown)])

    def _shown(self, node: ast.AST, field: str, value: Any) -> Any:
        if field == "returns" or (field == "annotation" and isinstance(node, ast.arg)):
            return None
        return "?" if field in _NAME_FIELDS and isinstance(value, str) and value in self._renamed else value


def _name_of(node: ast.AST) -> str | None:
    return next((value for field in _NAME_FIELDS if isinstance(value := getattr(node, field, None), str)), None)


def _defines(node: ast.AST) -> bool:
    return isinstance(node, Function | ast.ClassDef | ast.arg) or isinstance(getattr(node, "ctx", None), ast.Store)


def _numbers(statement: Statement) -> set[float]:
    values = [node.value for node in statement.head if isinstance(node, ast.Constant)]
    return {value for value in values if isinstance(value, int | float) and not isinstance(value, bool)}


def _constant_name(statement: Statement) -> str | None:
    """That of a module's constant."""
    match statement.node:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name if not statement.parent and not name.startswith("__") else None
    return None


def _tests_only(node: ast.AST, settings: Collection[str]) -> bool:
    """Whether it is a condition on these settings alone. It then goes the same way in a real run as in the probe."""
    if not isinstance(node, ast.If | ast.IfExp):
        return False
    owners = [part.value for part in ast.walk(node.test) if isinstance(part, ast.Attribute)]
    leaves = [part for part in ast.walk(node.test) if isinstance(part, ast.Name | ast.Attribute) and part not in owners]
    return bool(leaves) and all(isinstance(leaf, ast.Attribute) and leaf.attr in settings for leaf in leaves)
