"""Distances between the rows of two arrays."""

import numpy as np

from unlabeled.arrays import Array, Points


def squared_lengths(A: Points) -> Array:
    """Each row's sum of squares, without making an array of the squares."""
    return np.einsum("ij,ij->i", A, A)


def _middle(X: Points) -> Array:
    """The median of a few rows: quick to find, and not dragged away by an outlier."""
    few = X[:: len(X) // 9 + 1]
    return np.sort(few, axis=0)[len(few) // 2]


def squared_distances(A: Points, B: Points) -> Array:
    """The squared Euclidean distance from each row of A, (n, p), to each of B, (m, p): (n, m)."""
    if A.shape[1] <= 4:
        # With few features, plain differences are quick, and exact for equal points.
        return sum(((a[:, None] - b) ** 2 for a, b in zip(A.T, B.T, strict=True)), np.zeros(1))
    # |a − b|² = |a|² − 2 a·b + |b|². That is accurate only near the origin, so move there first.
    centre = _middle(max(A, B, key=len))
    A, B = A - centre, B - centre
    squares = A @ (-2 * B).T
    squares += squared_lengths(A)[:, None]
    squares += squared_lengths(B)
    return np.maximum(squares, 0, out=squares)


def euclidean(X: Points) -> Array:
    """The distance between every pair of rows: (n, n)."""
    distances = np.sqrt(squared_distances(X, X))
    np.fill_diagonal(distances, 0)
    return distances


def tanimoto(A: Array, B: Array | None = None) -> Array:
    """The similarity of each row of A to each of B (or of A), for rows of 0s and 1s: (n, m).

    It is the bits that both rows have, over the bits that either has. Two empty rows score 0.
    """
    A = A.astype(np.float32)  # counts stay exact, and floats multiply far faster than integers
    B = A if B is None else B.astype(np.float32)
    both = (A @ B.T).astype(np.float64)
    either = A.sum(axis=1)[:, None] + B.sum(axis=1) - both
    return both / np.maximum(either, 1)
