"""Finds the checks in a source file, and rewrites it without one, or so that each reports when it fires."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

_CHECKING = re.compile(r"_?(check|expect|authenticate|compare|judge)\w*")
_HASHING = ("begin", "then", "digest", "labelled")
_EQUATIONS = ("Equation", "Equality")
_NOTHING = ("None", "False", "()", "[]", "NOBODY", "self")
"""What a branch gives when it turns something down."""


class Misfit(LookupError):
    pass


@dataclass(frozen=True)
class Check:
    name: str
    """It has no line number, so that a stated reason outlasts edits nearby."""
    file: str
    line: int
    span: tuple[int, int]
    """In bytes."""
    replacement: str
    watch: tuple[tuple[int, str], ...] = ()
    """What to insert where, to see it fire. Empty for a check that is declared and not run."""

    def removed_from(self, source: bytes) -> bytes:
        return source[: self.span[0]] + self.replacement.encode() + source[self.span[1] :]


class _Site(NamedTuple):
    node: ast.expr | ast.stmt | ast.keyword
    replacement: str
    probe: str = ""
    """The function of `probe` that watches it."""


def find_checks(
    file: str, source: bytes, every_condition: bool = False, more: Iterable[Sequence[str]] = ()
) -> list[Check]:
    """`more` has checks of no regular shape: each one's code, with what takes its place."""
    tree, offsets = ast.parse(source), _Offsets(source)
    found: dict[tuple[tuple[int, int], str], tuple[str, tuple[tuple[int, str], ...]]] = {}
    for scope, node in _walk(tree, ""):
        for site in (*_refusals(node), *(_guards(node) if every_condition else ())):
            code, replacement = ast.unparse(site.node), site.replacement
            name = f"{scope}: {code} -> {replacement}".lstrip(": ")
            if site.probe.startswith("is_") and ":=" in code:
                replacement = f"[{code}, {replacement}][1]"  # Or the kill would be a mere NameError.
            found.setdefault((offsets.span(site.node), replacement), (name, _watch(site, offsets)))
    for code, replacement in more:
        if source.count(code.encode()) != 1:
            raise Misfit(f"{file} should have this exactly once: {code}")
        span = (start := source.index(code.encode())), start + len(code.encode())
        nodes = (node for node in _within_functions(tree) if offsets.span(node) == span)
        watch = next((_watch(_named(node, replacement), offsets) for node in nodes), ())
        found[span, replacement] = f"{code} -> {replacement}", watch
    checks, seen = [], Counter[str]()
    for (span, replacement), (name, watch) in sorted(found.items()):
        seen[name] += 1
        name += f" ({seen[name]})" if seen[name] > 1 else ""
        checks.append(Check(name, file, source.count(b"\n", 0, span[0]) + 1, span, replacement, watch))
    return checks


def watched(source: bytes, checks: Mapping[int, Check]) -> bytes:
    """The same program, which tells `probe` the number of each check that fires."""
    tree = ast.parse(source)
    first = tree.body[ast.get_docstring(tree) is not None]
    line = min(node.lineno for node in (first, *getattr(first, "decorator_list", ())))
    insertions = [(_Offsets(source).lines[line - 1], -1, 0, 0, "from tools.mutate import probe as _probe\n")]
    for number, check in checks.items():
        if check.watch:
            (start, opening), (end, closing) = check.watch
            # At one place, inner brackets close first and outer ones open first.
            insertions.append((start, 1, -end, number, opening.format(number)))
            insertions.append((end, 0, -start, -number, closing))
    for at, *_, text in sorted(insertions, reverse=True):
        source = source[:at] + text.encode() + source[at:]
    return source


class _Offsets:
    def __init__(self, source: bytes) -> None:
        self.lines = list(accumulate(map(len, source.splitlines(keepends=True)), initial=0))

    def span(self, node: ast.expr | ast.stmt | ast.keyword) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = self.lines[node.lineno - 1] + node.col_offset
        return start, self.lines[node.end_lineno - 1] + node.end_col_offset


def _watch(site: _Site, offsets: _Offsets) -> tuple[tuple[int, str], ...]:
    node = site.node
    if not site.probe:
        return ()
    if isinstance(node, ast.Starred):
        node = node.value
    elif isinstance(node, ast.Call) and site.probe == "raises":
        node = node.func
    start, end = offsets.span(node)
    if isinstance(node, ast.stmt):
        return (start, "_probe.reached({}); "), (end, "")
    if site.probe == "reached":  # First, since the expression may raise.
        return (start, "(_probe.reached({}) or ("), (end, "))")
    return (start, f"_probe.{site.probe}({{}}, ("), (end, "))")


def _walk(node: ast.AST, scope: str) -> Iterator[tuple[str, ast.AST]]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            scope = f"{scope}.{name}".lstrip(".")
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if not scope:
            scope = name
        case ast.Assert():
            return  # It states what other checks have made sure of.
    yield scope, node
    for child in ast.iter_child_nodes(node):
        yield from _walk(child, scope)


def _within_functions(tree: ast.AST) -> Iterator[ast.expr | ast.stmt]:
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            yield from (node for node in ast.walk(function) if isinstance(node, ast.expr | ast.stmt))


def _named(node: ast.expr | ast.stmt, replacement: str) -> _Site:
    if isinstance(node, ast.expr) and replacement in ("True", "False"):
        return _forced(node, replacement == "True")
    return _Site(node, replacement, "raises" if _CHECKING.fullmatch(_called(node)) else "reached")


def _refusals(node: ast.AST) -> Iterator[_Site]:
    """What counts as a check anywhere."""
    match node:
        case ast.If(test, [*_, last]) if _refuses(last):
            yield from _reasons(test, False)
        case ast.Return(ast.IfExp(test, ast.Constant(str()), ast.Constant(None))):
            yield from _reasons(test, False)
        case ast.Return(ast.BoolOp(ast.And()) | ast.UnaryOp(ast.Not()) as test):
            yield from _reasons(test, True)
        case ast.Expr(ast.Call() as call) if _CHECKING.fullmatch(_called(call)):
            yield _Site(call, "None", "raises")
        case ast.Attribute(ast.Name("Point" | "Scalar" as kind), "decode"):
            trusting = "Point" if kind == "Point" else "(lambda b: Scalar(int.from_bytes(b, 'little')))"
            yield _Site(node, trusting, "raises")
        case ast.Call(args=parts) if _called(node) in _HASHING:
            yield from (_Site(it, "*()", "reached") for it in parts if not isinstance(it, ast.Constant))
        case ast.Call(keywords=bounds) if _called(node) == "Meta":
            yield from (_Site(bound, f"{bound.arg}=None") for bound in bounds)
        case ast.List(parts):
            yield from (_Site(part, "*()", "reached") for part in parts if _called(part) in _EQUATIONS)
    # A refusal with no condition of its own: in a handler, or after all that could have accepted.
    if isinstance(body := getattr(node, "body", None), list) and body and not isinstance(node, ast.If):
        is_answer = isinstance(body[-1], ast.Return) and not isinstance(node, ast.ExceptHandler)
        if _refuses(body[-1]) and not is_answer:
            yield _Site(body[-1], "pass", "reached")


def _guards(node: ast.AST) -> Iterator[_Site]:
    """Where the code is all about who may do what, every condition counts."""
    match node:
        case ast.BoolOp(op, parts):
            yield from (_forced(part, isinstance(op, ast.And)) for part in parts if not _is_built(part))
        case ast.If(ast.BoolOp(ast.Or())) | ast.IfExp(ast.BoolOp(ast.Or())):
            pass  # Each alternative is a check of its own.
        case ast.If(test, [*_, last]):
            yield from _whole(test, not _gives_nothing(last))
        case ast.IfExp(test, body):
            yield from _whole(test, ast.unparse(body) not in _NOTHING)
        case ast.comprehension(ifs=tests):
            yield from (site for test in tests for site in _whole(test, True))
        case ast.match_case(guard=ast.expr() as test):
            yield from _whole(test, True)
        case ast.Dict(keys, values) if all(key is None or isinstance(key, ast.Tuple) for key in keys):
            # A row of transitions, by (cue, value). No cue has the value None.
            for key, value in zip(keys, values, strict=True):
                yield (
                    _Site(key, f"({ast.unparse(key.elts[0])}, None)")
                    if isinstance(key, ast.Tuple)
                    else _Site(value, "{}")
                )
    if isinstance(node, ast.Return | ast.Assign | ast.AugAssign | ast.keyword | ast.Dict):
        for it in ast.iter_child_nodes(node):
            if isinstance(it, ast.Compare) or (isinstance(it, ast.Call) and _called(it) == "compare_digest"):
                yield from (_forced(it, True), _forced(it, False))


def _reasons(test: ast.expr, passing: bool) -> list[_Site]:
    """Each part of `test` that can by itself keep it from being `passing`."""
    match test:
        case ast.UnaryOp(ast.Not(), ast.BoolOp() as inner):
            return _reasons(inner, not passing)
        case ast.BoolOp(op, parts) if isinstance(op, ast.And) == passing:
            return [site for part in parts for site in _reasons(part, passing)]
        case ast.BoolOp(_, parts):
            nested: Iterable[list[_Site]] = (_reasons(part, passing) for part in parts)
            return [site for sites in nested if len(sites) > 1 for site in sites] or [_forced(test, passing)]
    return [_forced(test, passing)]


def _whole(test: ast.expr, value: bool) -> Iterator[_Site]:
    """Nothing if forcing its operands one by one says more."""
    if not (isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) == value):
        yield _forced(test, value)


def _forced(test: ast.expr, value: bool) -> _Site:
    return _Site(test, str(value), "is_false" if value else "is_true")


def _refuses(last: ast.stmt) -> bool:
    match last:
        case ast.Raise() | ast.Return(ast.Constant(str() | False)):
            return True
        case ast.Return(ast.Attribute(attr="miscited")):
            return True
    return isinstance(last, ast.Expr) and _called(last.value) == "_blame"


def _gives_nothing(last: ast.stmt) -> bool:
    if isinstance(last, ast.Return):
        return last.value is None or ast.unparse(last.value) in _NOTHING
    return isinstance(last, ast.Raise) or (isinstance(last, ast.Expr) and _called(last.value) == "cancel")


def _is_built(node: ast.expr) -> bool:
    """A value, as in `keys or DoorKeys()`, and so no condition."""
    return isinstance(node, ast.Tuple) or _called(node)[:1].isupper()


def _called(node: ast.AST) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
