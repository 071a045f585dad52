"""Rebuild any digit from its first d principal components."""

import numpy as np
from shiny import Inputs, reactive

from unlabeled.algorithms.pca import pca
from unlabeled.arrays import Array
from unlabeled.charts import Plot, Scale
from unlabeled.charts.images import image_row
from unlabeled.controls import Button, Choice, Slider, course_app, draw, page, picture, row
from unlabeled.datasets import load

DIGITS = load("digits")
X = DIGITS["X"] / 16
FIT = pca(X)
P = X.shape[1]
CUMULATIVE = np.append(0, 100 * FIT.ratios.cumsum())
PATTERNS = (FIT.loadings / np.abs(FIT.loadings).max(axis=1, keepdims=True)).reshape(P, 8, 8)
SHOWN = 8  # loadings at a time
SUBJECTS = {**{str(digit): str(digit) for digit in range(10)}, "noise": "Random pixels"}

app_ui = page(
    "A digit from its components",
    row(picture("pair", "The image"), picture("curve", "Variance kept"), widths=(3, 2)),
    picture("parts", "Loadings, with this image's score on each"),
    controls=[
        Choice("digit", "Digit", SUBJECTS, value="5"),
        Button("example", "Next example"),
        Slider("d", "Components, d", 0, P, value=8),
    ],
)


def server(input: Inputs) -> None:
    @reactive.calc
    def original() -> Array:
        if input.digit() == "noise":  # the pixels of a real digit, shuffled
            return np.random.default_rng(input.example()).permutation(X[input.example() % len(X)])
        examples = X[DIGITS["digit"] == int(input.digit())]
        oddness = ((examples - examples.mean(axis=0)) ** 2).sum(axis=1)
        typical_first = examples[oddness.argsort(kind="stable")]
        return typical_first[input.example() % len(examples)]

    @reactive.calc
    def rebuilt() -> Array:
        kept = FIT.first(input.d())
        return kept.reconstruct(kept.scores(original()))

    @reactive.calc
    def subject() -> str:
        return "this random image" if input.digit() == "noise" else f"this {input.digit()}"

    @draw
    def pair() -> Plot:
        images = np.clip([original(), rebuilt()], 0, 1).reshape(2, 8, 8)
        alt = f"Two images: {subject()}, and the same rebuilt with d = {input.d()}."
        return image_row(images, ["original", f"rebuilt with d = {input.d()}"], alt, shades=12)

    @draw
    def curve() -> Plot:
        d, points = input.d(), np.column_stack([np.arange(P + 1), CUMULATIVE])
        plot = Plot(
            Scale(-2, P + 2, "components, d", {at: str(at) for at in range(0, P + 1, 16)}),
            Scale(-4, 104, "%, over all the digits", {at: str(at) for at in range(0, 101, 25)}),
            f"The variance kept rises steeply, then levels off. It is {CUMULATIVE[d]:.1f}% at {d}.",
            aspect=1.3,
        )
        plot.progress(points, d, size=20)
        return plot

    @draw
    def parts() -> Plot:
        first = max(input.d() - 1, 0) // SHOWN * SHOWN
        numbers = np.arange(first, first + SHOWN)
        used = numbers < input.d()
        scores = FIT.scores(original())[numbers].round(1) + 0.0  # adding 0 turns −0 into 0
        captions = [f"{score:+.1f}".replace("-", "−") for score in scores[used]]
        span = f"PC{first + 1} to PC{first + SHOWN}"
        plot = image_row(
            PATTERNS[numbers] * np.where(used, 1, 0.25)[:, None, None],
            captions + ["off"] * (SHOWN - len(captions)),
            f"The loadings of {span} as images. Scores in use: {', '.join(captions) or 'none'}.",
            tones=("c1", "c0"),
            shades=6,
        )
        plot.key(f"{span}: a positive score adds ink here", "c1", "square")
        plot.key("and removes it here", "c0", "square")
        return plot

    @draw
    def sentence() -> str:
        mse = ((original() - rebuilt()) ** 2).mean()
        error = f"The mean squared error for {subject()} is {mse:.4f}."
        if input.d() == 0:
            return f"With no components, every image is rebuilt as the mean digit. {error}"
        share = f"{CUMULATIVE[input.d()]:.1f}% of the variance of all {len(X):,} digits"
        return f"Keeping {input.d()} of {P} components keeps {share}. {error}"


app = course_app(app_ui, server)
