"""Stand-ins for the parts of `typing` that `import cpoker` would otherwise load, at twice the import time.

Loading the package lazily is no way out: a module `__getattr__` adds 25 ns to every `cpoker.evaluate` before 3.14.
"""

from collections import namedtuple

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any, Literal, NamedTuple, SupportsIndex, TypeAlias, final, overload
else:
    Any = TypeAlias = object
    SupportsIndex = int
    Literal = tuple

    def final(definition):
        return definition

    overload = final

    class _AsNamedTuple(type):
        def __new__(cls, name, bases, namespace):
            if not bases:
                return super().__new__(cls, name, bases, namespace)
            fields = namespace["__annotations__"]  # there only with `from __future__ import annotations`
            defaults = [namespace.pop(field) for field in fields if field in namespace]
            return type(name, (namedtuple(name, fields, defaults=defaults),), {**namespace, "__slots__": ()})

    class NamedTuple(metaclass=_AsNamedTuple):
        pass


__all__ = ["TYPE_CHECKING", "Any", "Literal", "NamedTuple", "SupportsIndex", "TypeAlias", "final", "overload"]
