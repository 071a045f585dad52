"""The same samples in another unit or scaling have other neighbours, and form other clusters."""

from typing import NamedTuple

import numpy as np
from shiny import Inputs, reactive

from unlabeled.algorithms.distances import squared_distances
from unlabeled.algorithms.kmeans import kmeans
from unlabeled.algorithms.scaling import standardise
from unlabeled.algorithms.scores import adjusted_rand
from unlabeled.arrays import Array, Labels, Points
from unlabeled.charts import ColourKeeper, Plot, Scale
from unlabeled.charts.scales import short_number
from unlabeled.controls import (
    Choice,
    Handles,
    Slider,
    column,
    course_app,
    draw,
    page,
    picture,
    row,
)
from unlabeled.datasets import load
from unlabeled.datasets.measurements import absorbances, customers, wells


class Table(NamedTuple):
    title: str
    X: Points
    truth: Labels
    names: tuple[str, str]
    units: tuple[str, str]


penguins = load("penguins")
birds = penguins["X"][:, [0, 3]], penguins["species"]
TABLES = {
    "customers": Table("Customers (synthetic)", *customers(), ("age", "income"), ("years", "£")),
    "penguins": Table("Penguins", *birds, ("bill length", "body mass"), ("mm", "g")),
    "wells": Table("Wells (synthetic)", *wells(), ("depth", "arsenic"), ("m", "µg/L")),
    "dye": Table("Dye (synthetic)", *absorbances(), ("peak", "baseline"), ("AU", "AU")),
}
SCALINGS = {"raw": "None", "standard": "Standardise", "log": "Log, standardise"}
UNITS = [1, 10, 100, 200, 500, 1000, 2000, 5000, 10_000, 100_000]
NEIGHBOURS = 10
STARTS = 5

probe = Handles("probe", "Chosen sample", value=[[0.283, 0.438]])
app_ui = page(
    "Units, neighbours and clusters",
    row(
        picture("plotted", "As you would plot it: drag the ring", probe),
        column(
            picture("measured", "As the distance sees it"),
            picture("shares", "Share of the squared distance"),
        ),
        widths=(3, 2),
    ),
    controls=[
        Choice("data", "Data", {key: t.title for key, t in TABLES.items()}, value="customers"),
        Choice("scaling", "Scaling", SCALINGS, inline=True, value="raw"),
        Slider("unit", "Size of the vertical unit", stops=UNITS, value=1),
    ],
)


def server(input: Inputs) -> None:
    colours = ColourKeeper()

    def table() -> Table:
        return TABLES[input.data()]

    @reactive.calc
    def X() -> Points:
        """The numbers in the table, with the second feature in the chosen unit."""
        return table().X / [1, input.unit()]

    @reactive.calc
    def scaled() -> Points:
        if input.scaling() == "raw":
            return X()
        x, y = table().X.T  # the unit would cancel, so there is no need to refit when it changes
        return standardise(np.column_stack([x, np.log(y) if input.scaling() == "log" else y]))

    @reactive.calc
    def labels() -> Labels:
        return colours.relabel(kmeans(scaled(), int(table().truth.max()) + 1, STARTS).labels)

    def frame() -> Plot:
        (x, y), (x_name, y_name), (x_unit, y_unit) = X().T, table().names, table().units
        divided = f" ÷ {input.unit():,}" if input.unit() > 1 else ""
        y_scale = Scale.over(y, f"{y_name} ({y_unit}){divided}")
        return Plot(Scale.over(x, f"{x_name} ({x_unit})"), y_scale, "", aspect=1.1)

    @reactive.calc
    def near() -> Array:
        """The rows of the sample under the probe and of its neighbours, nearest first."""
        chosen = squared_distances(frame().fractions(X()), np.array(input.probe())).argmin()
        gaps = squared_distances(scaled(), scaled()[[chosen]])[:, 0]
        gaps[chosen] = -1  # first, even if it has a twin
        return np.argsort(gaps, kind="stable")[: NEIGHBOURS + 1]

    @reactive.calc
    def share() -> Array:
        """Each feature's part of the mean squared distance between two samples."""
        return scaled().var(axis=0) / scaled().var(axis=0).sum()

    def reach() -> str:
        name, unit, values = table().names[0], table().units[0], X()[near()[1:], 0]
        return (
            f"The neighbours range in {name} from {values.min():.2g} to {values.max():.2g} {unit}."
        )

    def with_samples(plot: Plot, points: Points, size: float) -> Plot:
        plot.clusters(points, labels(), size=size, opacity=0.7)
        plot.segments(points[near()[0]], points[near()[1:]], "ink", width=1.2)
        plot.clusters(points[near()], labels()[near()], size=1.25 * size, edge="ink", opacity=1)
        return plot

    @draw
    def plotted() -> Plot:
        sizes = ", ".join(map(str, np.unique(labels(), return_counts=True)[1]))
        plot = frame()
        plot.alt = f"{plot.y.label} against {plot.x.label}, in clusters of {sizes}. {reach()}"
        plot.key(f"to the {NEIGHBOURS} nearest neighbours of the sample you choose", mark="line")
        return with_samples(plot, X(), size=9)

    @draw
    def measured() -> Plot:
        across, up = map(short_number, np.ptp(scaled(), axis=0))
        shape = "a thin line" if share().min() < 0.01 else "a cloud"
        alt = f"On equal axes, the samples form {shape}, {across} wide and {up} high."
        plot = Plot.around(scaled(), f"{alt} {reach()}", aspect=0.88)
        return with_samples(plot, scaled(), size=10)

    @draw
    def shares() -> Plot:
        words = [f"{name} {part:.0%}" for name, part in zip(table().names, share(), strict=True)]
        alt = f"Shares of the squared distance: {', '.join(words)}."
        plot = Plot(Scale(0, 1), Scale(0, 1), alt, aspect=14)
        for end, tone, label in zip((0, 1), ("ink", "faint"), words, strict=True):
            plot.boxes((end, 0), (share()[0], 1), tone)
            plot.key(label, tone, "square")
        return plot

    @draw
    def sentence() -> str:
        lead = (
            f"{table().names[share().argmax()].capitalize()} dominates the distance."
            if share().max() > 0.8
            else "Both features count."
        )
        return (
            f"{lead} {reach()} Agreement of the clusters with the true groups: "
            f"ARI {adjusted_rand(table().truth, labels()):z.2f}."
        )


app = course_app(app_ui, server)
