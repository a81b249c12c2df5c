"""All visitors share this cache. It is bounded in bytes, and computes nothing twice at once.

What is computed from a private set goes into that set's own cache, and is freed with the set.
"""

import dataclasses
import functools
import sys
import threading
import weakref
from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ParamSpec, TypeGuard, TypeVar

import cachetools
import numpy as np

from pca_core.images.dataset import Dataset
from pca_core.runtime import hosting

BUDGET_BYTES = 768 * 2**20
PRIVATE_BUDGET_BYTES = 2 * 2**30  # holds any model that `importing.limits` lets through
SMALL_BYTES = 2**19  # is never refused, so that a page can always say why something else was

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def size_in_bytes(value: object) -> int:
    """Return the memory that a result holds, counting the arrays and bytes nested in it."""
    return _size(value, set())


def _size(value: object, counted: set[tuple[int, int]]) -> int:
    if isinstance(value, np.ndarray):
        # The same memory, seen in another shape, counts once.
        place = (value.ctypes.data, value.nbytes)
        is_new = place not in counted
        counted.add(place)
        return value.nbytes * is_new
    if dataclasses.is_dataclass(value):
        value = vars(value)
    if isinstance(value, Mapping | list | tuple):
        items = value.values() if isinstance(value, Mapping) else value
        return sum(_size(item, counted) for item in items)
    return sys.getsizeof(value)


def room_for(dataset: Dataset, size: int) -> AbstractContextManager[object]:
    """Holds memory for work on a visitor's own set. It raises an InputError if they have none."""
    own = dataset.private and dataset.name not in hosting.FOR_ALL
    return hosting.options.reserve(size) if own and size > SMALL_BYTES else nullcontext()


class SharedCache:
    """Keeps the most recently used results. A result larger than the whole budget is not kept."""

    _compute: Callable[[Hashable, Callable[[], Any]], Any]

    def __init__(self, budget_bytes: int) -> None:
        self.results = cachetools.LRUCache[Hashable, Any](budget_bytes, getsizeof=size_in_bytes)
        # With a condition, cachetools makes later callers wait for the first one's result.
        self._compute = cachetools.cached(
            self.results, key=lambda key, compute: key, condition=threading.Condition()
        )(lambda key, compute: compute())
        self._private = weakref.WeakKeyDictionary[Dataset, "SharedCache"]()

    def remember(self, function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        """Decorate a function so that its results are cached.

        Its arguments must be data sets or hashable values.
        """
        return self.remember_by(_arguments, function)

    def remember_by(
        self, key: Callable[..., Hashable], function: Callable[Parameters, Result]
    ) -> Callable[Parameters, Result]:
        """Return `function`, cached by the value that `key` gives for its arguments."""

        @functools.wraps(function)
        def remembered(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
            def compute() -> Result:
                result = function(*args, **kwargs)
                if cache is self:
                    return result
                with room_for(next(filter(_is_private, values)), size_in_bytes(result)):
                    return result

            values: list[Any] = [*args, *kwargs.values()]
            cache = self._cache_for(*values)
            return cache._compute((function, key(*args, **kwargs)), compute)

        return remembered

    def bytes_from(self, value: object) -> int:
        """Return the memory of what has been computed from a private set. 0 for anything else."""
        if not _is_private(value):
            return 0
        # A set that is made from it, such as its grey twin, has its secret and a cache of its own.
        return sum(
            int(cache.results.currsize)
            for dataset, cache in list(self._private.items())
            if dataset.traits.secret == value.traits.secret
        )

    def _cache_for(self, *arguments: Any) -> "SharedCache":
        for dataset in filter(_is_private, arguments):
            if dataset not in self._private:
                own = SharedCache(PRIVATE_BUDGET_BYTES)
                self._private.setdefault(dataset, own)
                # At once, and not when the garbage collector next finds the cache.
                weakref.finalize(dataset, own.results.clear)
            return self._private[dataset]
        return self


def _is_private(value: object) -> TypeGuard[Dataset]:
    return isinstance(value, Dataset) and value.private


def _arguments(*args: Hashable, **kwargs: Hashable) -> Hashable:
    # A key must not hold a data set: its images would stay in memory, outside the budget.
    values = (*args, *kwargs.values())
    return (*kwargs, *(v.fingerprint if isinstance(v, Dataset) else v for v in values))


shared = SharedCache(BUDGET_BYTES)
