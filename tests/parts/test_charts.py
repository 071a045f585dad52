import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from unlabeled.algorithms.kmeans import nearest
from unlabeled.charts import ColourKeeper, Plot, Scale
from unlabeled.charts.colours import css_colour, shape_of
from unlabeled.charts.palette import DARK, LIGHT


def test_around_keeps_distances_true():
    plot = Plot.around([[0, 0], [100, 1]], aspect=1.5)
    origin, right, up = plot.fractions([[0, 0], [1, 0], [0, 1]])
    assert 1.5 * (right - origin)[0] == pytest.approx((up - origin)[1])


def test_text_stays_text():
    words = '<script>"&'
    plot = Plot(Scale(0, 1, words, ticks={0.5: words}), Scale(0, 1, words), words)
    plot.text((0.5, 0.5), words)
    plot.key(words)
    page = ElementTree.fromstring(f"<p>{plot.tagify()!s}</p>")
    assert page[0].get("aria-label") == words
    assert "".join(page.itertext()).count(words) == 5


def test_a_missing_coordinate_is_an_error_and_not_a_misplaced_mark():
    with pytest.raises(ValueError, match="not a number"):
        Plot.around([[0, 0], [1, 1]]).markers([[np.nan, 0]])


def test_each_region_holds_the_points_nearest_its_centre():
    rng = np.random.default_rng(0)
    X, centres = rng.random((300, 2)), rng.random((6, 2))
    plot = Plot.around(X, aspect=1)
    plot.regions(centres, np.arange(6))
    on_screen = (plot.fractions(X) - [0, 1]) * [1000, -1000]
    for k, outline in enumerate(re.findall(r'opacity="0.09" d="M(.+?)z', str(plot.tagify()))):
        inside = Path(np.reshape(list(map(int, outline.split())), (-1, 2))).contains_points(
            on_screen
        )
        assert np.mean(inside == (nearest(X, centres) == k)) > 0.99
    assert k == 5


def test_a_cluster_keeps_its_colour_through_renumbering_and_splitting():
    keeper = ColourKeeper()
    assert keeper.relabel(np.array([0, 0, 0, 1, 1, 2, -1])).tolist() == [0, 0, 0, 1, 1, 2, -1]
    assert keeper.relabel(np.array([2, 2, 2, 0, 0, 1, -1])).tolist() == [0, 0, 0, 1, 1, 2, -1]
    assert keeper.relabel(np.array([0, 3, 3, 2, 2, 1, 1])).tolist() == [3, 0, 0, 1, 1, 2, 2]


def test_a_few_clusters_left_from_many_all_have_their_own_colour():
    keeper, labels = ColourKeeper(), np.arange(40)
    keeper.relabel(labels)
    survivors = [1, 9, 17, 33]  # their tones would all be drawn in one colour
    tones = keeper.relabel(
        np.where(np.isin(labels, survivors), np.searchsorted(survivors, labels), -1)
    )[survivors]
    assert len({css_colour(tone) for tone in tones}) == 4
    assert tones[0] == 1


def test_clusters_differ_in_shape_as_well_as_colour():
    assert len({shape_of(k) for k in range(-1, 8)}) == 9
    assert len({(shape_of(k), css_colour(k)) for k in range(64)}) == 64


def contrast(*colours):
    linear = [
        [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in to_rgb(x)]
        for x in colours
    ]
    dark, light = sorted(np.dot(linear, [0.2126, 0.7152, 0.0722]) + 0.05)
    return light / dark


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_the_palette_meets_wcag_contrast(theme):
    least = {
        **dict.fromkeys([f"c{k}" for k in range(8)] + ["faint"], 3),
        **dict.fromkeys(["ink", "muted", "accent", "alert", "good"], 4.5),
    }
    assert {
        name: ratio
        for name in least
        if (ratio := contrast(theme[name], theme["paper"])) < least[name]
    } == {}
    assert len(set(theme.values())) == len(theme)
