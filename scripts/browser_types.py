"""Writes the browser's types from the server's own, so that `tsc` holds the pages to what is really sent."""

import dataclasses
import types
import typing
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel

from comet_cards.api.dispatch import ENDPOINTS
from comet_cards.api.endpoint import Endpoint, is_structured
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.download import Download
from comet_cards.game.text import Text
from comet_cards.server import routes
from comet_cards.table import messages, updates
from comet_cards.table.state import Pace

TARGET = Path(__file__).parent.parent / "src" / "comet_cards" / "pages" / "messages.d.ts"
_PLAIN = {str: "string", Text: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}
_PLAIN[Download] = "Blob"


def declarations() -> str:
    """The socket's messages, and what each route takes and returns."""
    found: dict[type, str] = {}
    named = {"Command": messages.Command, "Outgoing": updates.Outgoing, "Pace": Pace}
    aliases = [f"type {name} = {_type(kind, found)};" for name, kind in named.items()]
    own = [Endpoint("GET invitation", routes.invitation), Endpoint("POST share", routes.share)]
    every = (_route(endpoint, found) for endpoint in (*ENDPOINTS, *own))
    aliases.append(f"type Route = {' | '.join(every)};")
    names = [kind.__name__ for kind in found]
    if len(set(names)) < len(names):
        raise TypeError(f"two types share a name: {sorted({name for name in names if names.count(name) > 1})}")
    lines = ["// Written by scripts/browser_types.py.", "declare namespace Comet {", *aliases, *sorted(found.values())]
    return "\n  ".join(lines).replace("\n  declare", "\ndeclare") + "\n}\n"


def _route(endpoint: Endpoint, found: dict[type, str]) -> str:
    path = ", ".join("string" if step.startswith("{") else f'"{step}"' for step in endpoint.path.split("/"))
    arguments = [kind for name, kind in endpoint.types.items() if name != "return" and kind is not Caller]
    bodies = (_type(kind, found) for kind in arguments if is_structured(kind))
    takes, gives = "Blob" if bytes in arguments else next(bodies, "{}"), _type(endpoint.returns, found)
    method = "download" if endpoint.returns is Download else endpoint.method
    return f'{{ method: "{method}"; path: [{path}]; takes: {takes}; gives: {gives} }}'


def _type(kind: Any, found: dict[type, str]) -> str:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if origin is Annotated:
        return _type(parts[0], found)
    if origin is Literal:
        return " | ".join(repr(value).replace("'", '"') for value in parts)
    if origin in (types.UnionType, typing.Union):
        return " | ".join(dict.fromkeys(_type(part, found) for part in parts))
    if origin is tuple and ... not in parts:
        return f"[{', '.join(_type(part, found) for part in parts)}]"
    if origin in (list, tuple):
        return f"Array<{_type(parts[0], found)}>"
    if origin is dict:
        return f"Record<string, {_type(parts[1], found)}>"
    if kind not in found:
        found[kind] = ""
        found[kind] = f"interface {kind.__name__} {{ {' '.join(_fields(kind, found))} }}"
    return str(kind.__name__)


def _fields(kind: Any, found: dict[type, str]) -> list[str]:
    if issubclass(kind, BaseModel):
        return [
            f"{name}{'' if field.is_required() else '?'}: {_type(field.annotation, found)};"
            for name, field in kind.model_fields.items()
        ]
    hints = typing.get_type_hints(kind)
    return [f"{field.name}: {_type(hints[field.name], found)};" for field in dataclasses.fields(kind)]


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
