"""A Gaussian mixture, one step of EM at a time, with a probe that asks it about any point."""

from collections.abc import Iterator

import numpy as np
from shiny import Inputs, reactive

from unlabeled.algorithms.gmm import COVARIANCE_TYPES, Step, bic, e_step, em, round_start
from unlabeled.algorithms.kmeans import plus_plus_start
from unlabeled.arrays import Array, Labels, Points
from unlabeled.charts import ColourKeeper, Plot
from unlabeled.charts.mixture import (
    bic_by_k,
    density_among_samples,
    likelihood_by_step,
    responsibility_bars,
)
from unlabeled.controls import (
    Button,
    Choice,
    Handles,
    Slider,
    Stepper,
    column,
    course_app,
    draw,
    gradually,
    page,
    picture,
    replay,
    row,
    toy_menu,
)
from unlabeled.datasets import toy

N_POINTS = 400
MOST_COMPONENTS = 6
RESTARTS = 8
ASPECT = 1.5
TYPES = {name: name for name in COVARIANCE_TYPES}

probe = Handles("probe", "Probe", value=[[0.5, 0.63]])
app_ui = page(
    "A Gaussian mixture, step by step",
    row(
        column(picture("scatter", "The mixture: drag the ring to probe it", probe), Stepper()),
        column(picture("shares", "Responsibilities at the probe"), picture("density", "Density")),
        widths=(3, 2),
    ),
    row(picture("ascent", "This run"), picture("choice", "How many components?")),
    controls=[
        *toy_menu("stretched"),
        Choice("covariance", "Covariance", TYPES, value="full"),
        Button("attempt", "New start", value=1),
        Slider("k", "Components, K", 1, MOST_COMPONENTS, value=3),
    ],
)


def run(X: Points, K: int, covariance_type: str, attempt: int) -> list[Step]:
    means = plus_plus_start(X, K, np.random.default_rng(attempt))
    return list(em(X, round_start(X, means), covariance_type))


def server(input: Inputs) -> None:
    colours = ColourKeeper()

    @reactive.calc
    def X() -> Points:
        return toy(input.data(), input.seed(), N_POINTS).X

    @reactive.calc
    def steps() -> list[Step]:
        return run(X(), input.k(), input.covariance(), input.attempt())

    @reactive.calc
    def tones() -> Labels:
        return colours.tones(steps()[-1].labels, input.k())

    at = replay(steps)

    @reactive.calc
    def probed() -> tuple[Array, Array]:
        """The responsibilities and the log density: at the probe, and then at each sample."""
        point = Plot.around(X(), aspect=ASPECT).at(input.probe())
        return e_step(np.vstack([point, X()]), steps()[at()].mixture)

    @gradually
    def other_runs() -> Iterator[tuple[int, float]]:
        points, covariance_type = X(), input.covariance()
        for attempt in range(1, RESTARTS + 1):
            for K in range(1, MOST_COMPONENTS + 1):
                last = run(points, K, covariance_type, attempt)[-1]
                if not last.mixture.collapsed:  # its likelihood would measure only the floor
                    yield K, bic(last, covariance_type)

    @draw
    def scatter() -> Plot:
        step = steps()[at()]
        weights, means, covariances = step.mixture
        alt = (
            f"{N_POINTS} points, under ellipses of weight {', '.join(f'{w:.2f}' for w in weights)}."
        )
        plot = Plot.around(X(), alt, ASPECT)
        plot.blended(X(), step.responsibilities, tones(), size=6, opacity=0.85)
        for mean, covariance, tone in zip(means, covariances, tones(), strict=False):
            plot.ellipse(mean, covariance, 1, fill=tone, opacity=0.14)
            plot.ellipse(mean, covariance, 2, stroke=tone, width=1.6)
            plot.markers(mean, tone, size=12, edge="ink", width=1.6)
        return plot

    @draw
    def shares() -> Plot:
        return responsibility_bars(probed()[0][0], tones())

    @draw
    def density() -> Plot:
        return density_among_samples(float(probed()[1][0]), probed()[1][1:])

    @draw
    def ascent() -> Plot:
        return likelihood_by_step([step.log_likelihood for step in steps()], at())

    @draw
    def choice() -> Plot:
        best = dict(sorted(other_runs().items, reverse=True))  # each K keeps its last, the lowest
        return bic_by_k(best, (input.k(), bic(steps()[-1], input.covariance())), RESTARTS)

    @draw
    def sentence() -> str:
        step, log_density = steps()[at()], probed()[1]
        if step is steps()[-1]:
            news = "Converged" if step.converged else "Stopped while still creeping upward"
        elif step.kind == "E":
            news = "E step: the points are shared out among the ellipses"
        else:
            news = "M step: each ellipse is refitted to its share of the points"
        if step.mixture.collapsed:
            news += ", but a component has collapsed"
        below = np.count_nonzero(log_density[1:] < log_density[0])
        return (
            f"{news}. Log-likelihood {step.log_likelihood:.1f}. The density at the probe is "
            f"higher than at {below or 'none'} of the {N_POINTS} samples."
        ).replace(" -", " −")


app = course_app(app_ui, server)
