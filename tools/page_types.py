"""Declares the presenters' types for the page's type checker: `python -m tools.page_types`."""

import json
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

from msgspec import inspect

from p2pcards.ui import presenters
from p2pcards.ui.presenters.shown import Aside, Scene, Shown

TARGET = Path(presenters.__file__).parents[1] / "web/static/js/messages.d.ts"
_HEAD = "// What the node sends to the page. Made from ui/presenters by `python -m tools.page_types`."
_PLAIN = {
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.AnyType: "unknown",
}


class Declarations:
    """An interface for each Struct that is met, and a type for each alias."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self._structs: dict[str, type] = {}

    def alias(self, name: str, meaning: object) -> None:
        name = name.removeprefix("Shown")
        self.texts[name] = f"export type {name} = {self.of(inspect.type_info(meaning))};"

    def of(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType():
                return self._interface(kind)
            case inspect.UnionType(types):
                return " | ".join(dict.fromkeys(map(self.of, types)))
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.EnumType(cls):
                return " | ".join(json.dumps(member.value) for member in cls)
            case inspect.TupleType(items):
                return f"[{', '.join(map(self.of, items))}]"
            case inspect.CollectionType(item):
                return f"({text})[]" if " | " in (text := self.of(item)) else f"{text}[]"
            case inspect.DictType(key, value):
                return f"Record<{self.of(key)}, {self.of(value)}>"
        return _PLAIN[type(kind)]

    def _interface(self, struct: inspect.StructType) -> str:
        name = struct.cls.__name__.removeprefix("Shown")
        if name not in self._structs:
            self._structs[name] = struct.cls
            tag = [f"  {struct.tag_field}: {json.dumps(struct.tag)};"] if struct.tag_field else []
            fields = [f"  {field.encode_name}: {self.of(field.type)};" for field in struct.fields]
            self.texts[name] = "\n".join([f"export interface {name} {{", *tag, *fields, "}"])
        if self._structs[name] is not struct.cls:
            raise TypeError(f"the page would know both {self._structs[name]} and {struct.cls} as {name}")
        return name


def _modules() -> Iterator[ModuleType]:
    for found in pkgutil.walk_packages(presenters.__path__, f"{presenters.__name__}."):
        yield import_module(found.name)


def declare() -> str:
    """Every `Shown` of the presenters with all that it holds, and each `ShownName: TypeAlias`."""
    declarations = Declarations()
    shown: dict[str, type] = {}
    for module in _modules():
        for name, value in list(vars(module).items()):
            if isinstance(value, type) and issubclass(value, Shown) and value not in (Shown, Scene, Aside):
                shown[declarations.of(inspect.type_info(value))] = value
            elif name.startswith("Shown") and name in getattr(module, "__annotations__", ()):
                declarations.alias(name, value)
    scenes, asides = (sorted(n for n in shown if issubclass(shown[n], base)) for base in (Scene, Aside))
    texts = declarations.texts
    unions = [
        f"export type Scene = {' | '.join(sorted(scenes))};",
        f'export type Message = (Scene & {{ type: "scene"; news: boolean }}) | {" | ".join(sorted(asides))};',
    ]
    return "\n\n".join([_HEAD, *(texts[name] for name in sorted(texts)), *unions]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(declare(), encoding="utf-8", newline="\n")
