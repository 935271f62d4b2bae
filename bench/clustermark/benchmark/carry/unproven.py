"""The changes between two versions of the code for which equal probes are no evidence."""

import ast
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher

from clustermark.benchmark.carry.probes import SAMPLE_ROWS
from clustermark.benchmark.carry.recorded_code import Code
from clustermark.benchmark.carry.statements import Evidence, Statement
from clustermark.benchmark.carry.versions import Unit, Version, align, name_of

_NO_EVIDENCE = Evidence(ran=[], entered=[], skipped=[])
_LIMITING_CALLS = ("min", "max", "minimum", "maximum", "clip", "clamp", "clamp_max", "islice")
_SHOWN_CHARACTERS = 100


def unproven_changes(old: Code, new: Code, evidence: Mapping[str, Evidence], added: Collection[str]) -> list[str]:
    """A line for each. `evidence` goes by the digest of a file, and `added` names the new settings."""
    before, after = Version(old, new), Version(new, old)
    living_on = align(before, after)
    additions = _Side(after, before, {name: evidence.get(digest) for name, digest in new.sources.items()}, added)
    removals = _Side(before, after, {name: evidence.get(digest) for name, digest in old.sources.items()}, ())
    return [
        *additions.unproven(living_on, is_new=True),
        *(f"old {line}" for line in removals.unproven(living_on, is_new=False)),
    ]


class _Side:
    """The statements that one version has and the other lacks."""

    def __init__(
        self, own: Version, other: Version, evidence: Mapping[str, Evidence | None], added: Collection[str]
    ) -> None:
        self._own, self._other, self._evidence_by_file, self._added = own, other, evidence, added
        theirs = list(other.file_of)
        self._texts = {other.text(statement) for statement in theirs}
        self._shapes = {other.text(statement, keep_numbers=False) for statement in theirs}
        self._parts = {
            other.text(statement, node)
            for statement in theirs
            for node in statement.head
            if _is_choice(node) or _is_limit(node)
        }
        self._numbers = {number for statement in theirs for number in _numbers(statement)}
        self._constants = set(filter(None, map(_constant_name, theirs)))

    def unproven(self, living_on: set[Statement], is_new: bool) -> Iterator[str]:
        unrun: set[Statement] = set()  # What lies inside these goes without saying.
        for statement in self._changed(living_on):
            doubt = self._doubt(statement, is_new) if unrun.isdisjoint(statement.ancestors) else None
            if doubt:
                if not self._ran(statement):
                    unrun.add(statement)
                text = ast.unparse(statement.node).partition("\n")[0][:_SHOWN_CHARACTERS]
                yield f"{self._own.file_of[statement]}:{min(statement.lines)}: {doubt}: {text}"

    def _changed(self, living_on: set[Statement]) -> Iterator[Statement]:
        own, other = self._own, self._other
        theirs = _without_twin(other, own, living_on)
        for unit in _without_twin(own, other, living_on):
            if self._is_out_of_reach(unit[0]):
                continue
            namesakes = [one for one in theirs if unit[0].function and name_of(one[0].node) == name_of(unit[0].node)]
            # Statements may also have moved to a function that is new, or from one that is gone.
            others = [one for one in theirs if not namesakes or name_of(one[0].node) not in own.functions]
            remaining = set(unit)
            for pool in (namesakes, others):
                texts = [text for one in pool for text in other.whole(one)]
                for start, _, size in SequenceMatcher(
                    None, own.whole(unit), texts, autojunk=False
                ).get_matching_blocks():
                    remaining -= set(unit[start : start + size])
            yield from (statement for statement in unit if statement in remaining)

    def _is_out_of_reach(self, first: Statement) -> bool:
        """Whether it is a function of this version alone that only unrun statements name. Those are judged instead."""
        name = name_of(first.node)
        if not first.function or name in self._other.mentioned or str(name).startswith("__"):
            return False
        naming = [one for one in self._own.file_of if one is not first and name in map(name_of, one.head)]
        return all(one.function and not self._ran(one) for one in naming) and not vars(first.node)["decorator_list"]

    def _doubt(self, statement: Statement, is_new: bool) -> str | None:
        node, evidence, own = statement.node, self._evidence(statement), self._own
        is_conditional = any(isinstance(one.node, ast.If) for one in statement.ancestors[:-1])
        if (statement.function or is_conditional) and not self._ran(statement):
            is_switched_off = any(self._is_on_new_settings(one.node) and self._ran(one) for one in statement.ancestors)
            return None if is_switched_off else "no probe ran it"
        if isinstance(node, ast.If) and self._is_on_new_settings(node):
            return None
        went_both_ways = statement.number in evidence["entered"] and statement.number in evidence["skipped"]
        if isinstance(node, ast.If) and statement.function and not went_both_ways:
            return "the probes took it one way only"
        parts = [part for part in statement.head if _is_choice(part) or _is_limit(part)]
        parts = [part for part in parts if own.text(statement, part) not in self._parts]
        if any(_is_choice(part) and not self._is_on_new_settings(part) for part in parts):
            return "coverage cannot follow its condition"
        if any(map(_is_limit, parts)) or max(_numbers(statement) - self._numbers, default=0) >= SAMPLE_ROWS:
            return "it has a limit that a probe may not reach"
        is_redefined = _constant_name(statement) in self._constants
        has_other_numbers = _numbers(statement) and own.text(statement, keep_numbers=False) in self._shapes
        if is_new and (is_redefined or has_other_numbers) and own.text(statement) not in self._texts:
            return "a constant changed"
        return None

    def _evidence(self, statement: Statement) -> Evidence:
        return self._evidence_by_file[self._own.file_of[statement]] or _NO_EVIDENCE

    def _ran(self, statement: Statement) -> bool:
        return statement.number in self._evidence(statement)["ran"]

    def _is_on_new_settings(self, node: ast.AST) -> bool:
        """Whether it is a condition on those alone. It then goes the same way in a real run as in the probe."""
        if not isinstance(node, ast.If | ast.IfExp):
            return False
        owners = [part.value for part in ast.walk(node.test) if isinstance(part, ast.Attribute)]
        leaves = [
            part for part in ast.walk(node.test) if isinstance(part, ast.Name | ast.Attribute) and part not in owners
        ]
        return bool(leaves) and all(name_of(leaf) in self._added for leaf in leaves)


def _without_twin(own: Version, other: Version, living_on: set[Statement]) -> list[Unit]:
    twins = set(map(other.whole, other.units.values()))
    return [unit for first, unit in own.units.items() if first not in living_on and own.whole(unit) not in twins]


def _is_choice(node: ast.AST) -> bool:
    return isinstance(node, ast.IfExp)


def _is_limit(node: ast.AST) -> bool:
    """Whether it holds something against a constant above 2: a slice, a comparison, `min` and the like."""
    match node:
        case ast.Call(func=function, args=arguments) if name_of(function) in _LIMITING_CALLS:
            bounds = arguments
        case ast.Slice(lower=lower, upper=upper):
            bounds = [bound for bound in (lower, upper) if bound]
        case ast.Compare(left=left, ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_], comparators=others):
            bounds = [left, *others]
        case _:
            return False
    values = [bound.value for bound in bounds if isinstance(bound, ast.Constant)]
    is_large = any(isinstance(value, int | float) and value > 2 for value in values)
    return is_large or any((name_of(bound) or "").isupper() for bound in bounds)


def _numbers(statement: Statement) -> set[float]:
    values = [node.value for node in statement.head if isinstance(node, ast.Constant)]
    return {value for value in values if isinstance(value, int | float) and not isinstance(value, bool)}


def _constant_name(statement: Statement) -> str | None:
    """That of a module's constant."""
    match statement.node:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name if not statement.parent and not name.startswith("__") else None
    return None
