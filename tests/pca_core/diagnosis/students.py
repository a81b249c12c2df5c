"""These students' programs are written apart from the product's own mistakes."""

import numpy as np

NAMES = ("mean", "eigenfaces", "variances", "weights", "rebuilt")


def homework(images, random, mistakes=(), k=None):
    """Return `diagnose`'s arguments, from a PCA with random conventions and these mistakes."""

    def pick(*options):
        return options[random.integers(len(options))]

    n, shape = len(images), images.shape[1:]
    order = pick("C", "F")
    raw = np.array([image.ravel(order) for image in images])
    dtype = pick(np.float64, np.float64, np.float32)
    X = (
        (raw * pick(1, 1 / 255.0)).astype(dtype)
        if "uint8-overflow" not in mistakes
        else raw.astype(dtype)
    )
    d = X.shape[1]
    gram_only = {"gram-vectors", "not-unit-length", "noise-vector"} & set(mistakes)
    by_gram = bool(gram_only) or d > 700 or (n <= d and pick(True, False))

    mean = X.mean(axis=0)
    with_cov = "wrong-mean" in mistakes and by_gram and pick(True, False)
    if "not-centred" in mistakes:
        mean = np.zeros(d, dtype)
    elif "wrong-mean" in mistakes and not with_cov:
        mean = X.mean(axis=1, keepdims=True)
    A = X - mean
    if "uint8-overflow" in mistakes:
        A = (raw - mean.astype(np.uint8)).astype(dtype)
    if "standardised" in mistakes:
        A = A / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)

    matrix = np.cov(A) if with_cov else (A @ A.T if by_gram else A.T @ A) / pick(1, n, n - 1)
    values, vectors = np.linalg.eigh(matrix)
    vectors = vectors * random.choice([-1, 1], len(values)).astype(dtype)
    ranking = np.argsort(values)[:: 1 if "unsorted" in mistakes else -1]
    if "not-converged" in mistakes:
        values, vectors = by_qr(matrix.astype(float), rounds=60)
        ranking = np.arange(len(values))
    if "skipped-leading" in mistakes:
        ranking = ranking[3:]
    values = values[ranking]
    if "rows-for-columns" not in mistakes:
        vectors = vectors[:, ranking]
    elif "unsorted" in mistakes:
        vectors = vectors.T
    else:
        vectors = pick(vectors[ranking].T, vectors[ranking])
    rank = np.linalg.matrix_rank(raw - raw.mean(axis=0))
    k = n if "noise-vector" in mistakes else k or pick(rank, int(random.integers(12, rank)))
    V = vectors[:, :k].T
    if by_gram and "gram-vectors" not in mistakes:
        V = V @ A
        if "not-unit-length" not in mistakes:
            V = V / np.linalg.norm(V, axis=1, keepdims=True)
    if "display-scaled" in mistakes:
        V = pick(1, 255) * (V - V.min(axis=1, keepdims=True)) / np.ptp(V, axis=1, keepdims=True)
    results = {"mean": mean, "eigenfaces": V, "variances": pick(values, values[:k])}
    if "wrong-variances" in mistakes:
        results["variances"] = np.sqrt(np.abs(results["variances"]))
    if V.shape[1] == d:
        W = (X if "weights-not-centred" in mistakes else A) @ V.T
        results |= {
            "weights": pick(W, W.T),
            "rebuilt": W @ V + (0 if "mean-not-added" in mistakes else mean),
        }

    for name in ("mean", "eigenfaces", "rebuilt"):
        if name in results and (rows := np.atleast_2d(results[name])).shape[1] == d:
            shaped = np.array([row.reshape(shape, order=order) for row in rows])
            results[name] = pick(rows, rows.T, shaped.squeeze(), np.moveaxis(shaped, 0, -1))
    for name, array in results.items():
        kinds = [array, array, array + 0j] + ([np.asmatrix(array)] if array.ndim < 3 else [])
        results[name] = pick(*kinds)
    given = pick(
        {"images": images},
        {"images": raw},
        {"images": raw.T},
        {"images": raw.T / 255, "shape": shape},
    )
    return given | results


def by_qr(matrix, rounds):
    vectors = np.eye(len(matrix))
    for _ in range(rounds):
        Q, R = np.linalg.qr(matrix)
        matrix, vectors = R @ Q, vectors @ Q
    return np.diagonal(matrix), vectors


def only(arguments, names):
    return {name: value for name, value in arguments.items() if name in names or name not in NAMES}
