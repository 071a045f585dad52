"""k-means (Lloyd, 1982), with k-means++ starts (Arthur and Vassilvitskii, 2007)."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.random import Generator

from unlabeled.algorithms.distances import squared_distances
from unlabeled.arrays import Labels, Points


@dataclass(frozen=True, eq=False)
class Step:
    kind: Literal["assign", "update"]
    X: Points  # (n, p)
    centroids: Points  # (K, p)
    labels: Labels  # (n,)

    @cached_property
    def sse(self) -> float:
        return sse(self.X, self.centroids, self.labels)  # on demand, as most steps go unseen


def nearest(X: Points, centroids: Points) -> Labels:
    """The number of each point's nearest centroid."""
    return squared_distances(X, centroids).argmin(axis=1)


def cluster_means(X: Points, labels: Labels, centroids: Points) -> Points:
    """The mean of each cluster. A centroid that has no points stays where it is."""
    members = labels == np.arange(len(centroids))[:, None]  # (K, n)
    counts = members.sum(axis=1, keepdims=True)
    return np.where(counts > 0, members @ X / np.maximum(counts, 1), centroids)


def sse(X: Points, centroids: Points, labels: Labels) -> float:
    """The sum of squared distances from the points to their centroids."""
    return float(((X - centroids[labels]) ** 2).sum())


def lloyd(X: Points, centroids: Points) -> Iterator[Step]:
    """Alternate the two half-steps until no point changes cluster."""
    seen = set()  # rounding can make tied points swap for ever, so any repeat ends the run
    while True:
        labels = nearest(X, centroids)
        yield Step("assign", X, centroids, labels)
        if hash(labels.tobytes()) in seen:
            return
        seen.add(hash(labels.tobytes()))
        centroids = cluster_means(X, labels, centroids)
        yield Step("update", X, centroids, labels)


def random_start(X: Points, K: int, rng: Generator) -> Points:
    """K of the points, chosen uniformly."""
    return X[rng.choice(len(X), size=K, replace=len(X) < K)]


def plus_plus_start(X: Points, K: int, rng: Generator) -> Points:
    """Choose each centroid in proportion to its squared distance from those before it."""
    chosen = [rng.choice(len(X))]
    gap = np.full(len(X), np.inf)
    for _ in range(K - 1):
        gap = np.minimum(gap, squared_distances(X, X[chosen[-1:]])[:, 0])
        # Once every distinct point is taken, all the gaps are zero and any point will do.
        chosen.append(rng.choice(len(X), p=gap / gap.sum() if gap.any() else None))
    return X[chosen]


def restarts(X: Points, K: int, starts: int, seed: int = 0) -> Iterator[Step]:
    """The last step of each of several runs from k-means++ starts."""
    rng = np.random.default_rng(seed)
    for _ in range(starts):
        yield deque(lloyd(X, plus_plus_start(X, K, rng)), maxlen=1)[0]


def kmeans(X: Points, K: int, starts: int = 10, seed: int = 0) -> Step:
    """The result with the lowest SSE among several runs."""
    return min(restarts(X, K, starts, seed), key=lambda step: step.sse)
