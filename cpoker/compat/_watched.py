"""A dict that reports edits, so that an evaluator stays on its fast path until a program changes its rules."""

from collections.abc import Callable, Mapping
from typing import Any


def _reporting(method: Callable[..., Any]) -> Any:
    def edit(self: "Watched", /, *args: Any, **kwargs: Any) -> Any:
        self.report()
        return method(self, *args, **kwargs)

    return edit


class Watched(dict[int, Any]):
    """Its first edit clears the flag of this name on `owner`. It pickles and copies as a plain dict."""

    def __init__(self, items: Mapping[int, Any], owner: object, flag: str) -> None:
        super().__init__(items)
        self.edited = False
        self._owner, self._flag = owner, flag

    def report(self) -> None:
        self.edited = True
        setattr(self._owner, self._flag, False)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (), None, None, iter(self.items())

    __setitem__ = _reporting(dict.__setitem__)
    __delitem__ = _reporting(dict.__delitem__)
    __ior__ = _reporting(dict.__ior__)
    clear = _reporting(dict.clear)
    pop = _reporting(dict.pop)
    popitem = _reporting(dict.popitem)
    setdefault = _reporting(dict.setdefault)
    update = _reporting(dict.update)
