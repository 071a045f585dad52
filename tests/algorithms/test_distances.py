import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra.numpy import arrays
from rdkit import DataStructs
from scipy.spatial.distance import cdist

from unlabeled.algorithms.distances import euclidean, squared_distances, tanimoto


@pytest.mark.parametrize("row", [0, 1, 39])
@pytest.mark.parametrize("p", [2, 6])
def test_a_huge_value_leaves_the_other_distances_accurate(row, p):
    X = 1e6 + np.random.default_rng(0).normal(size=(40, p))
    X[row, 1] = 999_999_999_999
    np.testing.assert_allclose(euclidean(X), cdist(X, X), rtol=1e-9)
    centroids = X[[row, 5]] + 0.5
    others = np.delete(X, row, axis=0)
    theirs = cdist(others, centroids, "sqeuclidean")
    np.testing.assert_allclose(squared_distances(others, centroids), theirs, rtol=1e-9)


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.float32])
def test_tanimoto_is_exactly_rdkits(dtype):
    # From empty rows to rows with more shared bits than a byte can count.
    density = np.r_[0, 0, np.geomspace(0.005, 1, 28)][:, None]
    bits = np.random.default_rng(0).random((30, 2048)) < density
    vectors = [DataStructs.CreateFromBitString("".join(map(str, row * 1))) for row in bits]
    theirs = np.array([DataStructs.BulkTanimotoSimilarity(one, vectors) for one in vectors])
    bits = bits.astype(dtype)
    np.testing.assert_array_equal(tanimoto(bits), theirs)
    np.testing.assert_array_equal(tanimoto(bits[:7], bits[4:]), theirs[:7, 4:])


@settings(deadline=None, derandomize=True)
@given(arrays(bool, (6, 12)))
def test_tanimoto_gives_a_distance_that_ignores_shared_zeros(bits):
    bits.setflags(write=False)
    D = 1 - tanimoto(bits)
    np.testing.assert_array_equal(D, D.T)
    np.testing.assert_array_equal(D, 1 - tanimoto(np.pad(bits, [(0, 0), (0, 20)])))
    assert (D[:, None, :] <= D[:, :, None] + D + 1e-12).all()
