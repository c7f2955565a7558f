"""A call of the application's, with its arguments taken from a request by their names and types."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cached_property
from typing import Any, get_type_hints

from pydantic import BaseModel, ValidationError

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.game import CometError
from comet_cards.game.errors import quoted
from comet_cards.records.files import check_json_parts
from comet_cards.wire import adapter, cause_in

_MAX_JSON_PARTS = 2000


class Endpoint:
    """An argument of type `bytes` is the body as it came. Failing that, a model or dataclass is the body as JSON.

    Any other comes from the path or the query.
    """

    def __init__(self, route: str, function: Callable[..., Any]) -> None:
        self.method, self.path = route.split()
        self._pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", self.path))
        self._function = function

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self._function, include_extras=True)

    @cached_property
    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self._function).parameters

    @property
    def returns(self) -> Any:
        return self.types["return"]

    def match(self, path: str) -> dict[str, str] | None:
        found = self._pattern.fullmatch(path)
        return found.groupdict() if found else None

    async def call(self, app: Application, caller: Caller, given: Mapping[str, str], body: bytes) -> Any:
        handed = {Application: app, Caller: caller, bytes: body}
        arguments = {}
        for name, parameter in self._parameters.items():
            kind = self.types[name]
            if kind in handed:
                arguments[name] = handed[kind]
            elif is_structured(kind) and bytes not in self.types.values():
                arguments[name] = _parsed(kind, body, "body")
            elif name in given:
                arguments[name] = _parsed(kind, given[name], name)
            elif parameter.default is parameter.empty:
                raise CometError(f"{quoted(name)}: Field required")
        result = self._function(**arguments)
        return await result if inspect.isawaitable(result) else result


def is_structured(kind: Any) -> bool:
    return isinstance(kind, type) and (issubclass(kind, BaseModel) or is_dataclass(kind))


def _parsed(kind: Any, text: str | bytes, place: str) -> Any:
    check_json_parts(text.encode() if isinstance(text, str) else text, _MAX_JSON_PARTS)
    try:
        return adapter(kind).validate_json(text) if is_structured(kind) else adapter(kind).validate_python(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = quoted(".".join(map(str, (place, *first["loc"]))))
        raise cause_in(error) or CometError(f"{where}: {first['msg']}") from error
