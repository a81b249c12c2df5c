"""Time three ways to compute the first eigenfaces."""

import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass

from pca_core.arrays import Floats
from pca_core.beyond.sample import Sample
from pca_core.beyond.subspaces import largest_angle
from pca_core.lesson.solvers import by_gram, by_svd, centred_rows

K = 10
MOST_POWERS = 5


@dataclass(frozen=True)
class Run:
    seconds: float
    degrees: float  # from the span that the full SVD finds


@dataclass(frozen=True, eq=False)
class Race:
    svd: Run
    gram: Run
    randomized: list[Run]  # for 0 to MOST_POWERS power iterations


def race(sample: Sample, oversampling: int, moment: object = None) -> Race:
    """Time the solvers. Another `moment` is another entry in the cache, and so is timed again."""
    from sklearn.utils.extmath import randomized_svd

    A = centred_rows(sample.small())
    start = time.perf_counter()
    exact = by_svd(A, K)[1].T
    svd = Run(time.perf_counter() - start, 0.0)

    def timed(solve: Callable[[int], Floats], powers: int = 0) -> Run:
        seconds = min(timeit.repeat(lambda: solve(powers), number=1, repeat=2))
        return Run(seconds, largest_angle(solve(powers), exact))

    def at_random(powers: int) -> Floats:
        return randomized_svd(A, K, n_oversamples=oversampling, n_iter=powers, random_state=0)[2]

    gram = timed(lambda _: by_gram(A, K)[1].T)
    return Race(svd, gram, [timed(at_random, powers) for powers in range(MOST_POWERS + 1)])
