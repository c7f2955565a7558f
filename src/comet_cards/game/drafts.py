"""Building immutable values quickly. A frozen dataclass's constructor alone would take longer than a whole move."""

from dataclasses import fields
from typing import Any, TypeVar

Frozen = TypeVar("Frozen")


def draft_of(frozen: Any) -> Any:
    """A class with the slots of a frozen dataclass, which can be assigned. Setting its `__class__` freezes a draft."""
    return type(f"{frozen.__name__}Draft", frozen.__bases__, {"__slots__": frozen.__slots__})


def constructed_when_unpickled(frozen: type[Frozen]) -> type[Frozen]:
    """Have `pickle` and `copy` call a frozen dataclass's constructor, and so its `__post_init__`."""
    cls: Any = frozen
    names = [field.name for field in fields(cls)]
    cls.__setstate__ = lambda self, values: cls.__init__(self, **dict(zip(names, values, strict=False)))
    return frozen
