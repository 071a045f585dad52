"""Small square images in a row, each with a caption."""

from collections.abc import Sequence

import numpy as np

from unlabeled.arrays import Array
from unlabeled.charts.colours import Tone
from unlabeled.charts.plot import Plot
from unlabeled.charts.scales import Scale

MARGIN = 0.07  # on each side of an image, whose own side is 1
PITCH = 1 + 2 * MARGIN


def image_row(
    images: Array,
    captions: Sequence[str],
    alt: str,
    tones: tuple[Tone, Tone] = ("ink", "ink"),
    shades: int = 16,
) -> Plot:
    """`images` is (m, side, side), from −1 to 1. The tones are for positive and negative pixels."""
    width = PITCH * len(images)
    below = 0.08 * width  # room for a caption even on a phone, since text does not shrink
    x, y = Scale(-MARGIN, width - MARGIN), Scale(-below, 1 + MARGIN)
    plot = Plot(x, y, alt, aspect=width / (y.high - y.low))

    for i, (image, caption) in enumerate(zip(images, captions, strict=True)):
        for signed, tone in zip((image, -image), tones, strict=True):
            plot.pixels(signed, (i * PITCH, 0), (i * PITCH + 1, 1), tone, shades)
        frame = np.add((i * PITCH, 0), [(0, 0), (1, 0), (1, 1), (0, 1)])
        plot.polygon(frame, stroke="rule")
        plot.text((i * PITCH + 0.5, -below / 2), caption)
    return plot
