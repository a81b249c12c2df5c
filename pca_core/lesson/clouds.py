"""Simulate points in the plane whose axes are known exactly."""

import numpy as np

from pca_core.arrays import Floats


def cloud(count: int, variances: tuple[float, float], degrees: float, seed: int = 0) -> Floats:
    """Return centred points, (count, 2), with exactly these variances along and across an angle."""
    points = np.random.default_rng(seed).uniform(-1, 1, (count, 2, 2)).sum(axis=-1)
    uncorrelated = np.linalg.qr(points - points.mean(axis=0)).Q * np.sqrt(count - 1)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return uncorrelated * np.sqrt(variances) @ np.array([[cos, sin], [-sin, cos]])
