"""Every app in apps/, taken through the controls that its own UI declares."""

import random
import re
from collections import defaultdict

import pytest
from support import APPS
from support.states import any_value

from unlabeled.controls import Button

pytestmark = [
    pytest.mark.parametrize("name", APPS),
    pytest.mark.filterwarnings("error::RuntimeWarning"),  # how NumPy reports a NaN in the making
]


def assert_everything_rendered(app):
    for name in set(app.output_names) - {"_notice"}:
        assert app.outputs.get(name) is not None, f"{name} is missing at {app.values}"
        shown = str(app.outputs[name])
        assert not re.search(r"\b(nan|inf)\b", shown), f"{name} at {app.values}"
        for picture in re.findall(r'<svg class="plot.*?</svg>.*?</svg>', shown):
            assert re.search(r'aria-label="[^"]{12,}"', picture), f"{name} has no text alternative"
            assert re.search(r'<path|class="note"', picture), f"{name} is empty at {app.values}"
    if "sentence" in app.output_names:
        assert app.text("sentence")


def marks(shown):
    """Where a picture's marks are, and how they are grouped, whatever their colours and shapes."""
    return tuple(sorted(re.sub("m[^M]*", "", path) for path in re.findall(' d="(.*?)"', shown)))


def test_each_control_at_its_default_its_extremes_and_every_choice(name, visit):
    app = visit(name)
    assert app.output_names
    assert_everything_rendered(app)
    # Another sample or start may well fit the same description.
    described = {c.name for c in getattr(app.app, "controls", []) if not isinstance(c, Button)}
    for control, values in app.extremes.items():
        pictures, alts = defaultdict(set), defaultdict(set)
        for value in [*values, app.values[control]]:
            assert_everything_rendered(app.set(**{control: value}))
            for output, shown in app.outputs.items():
                pictures[output].add(marks(str(shown)))
                alts[output].add(tuple(re.findall('aria-label="(.*?)"', str(shown))))
        stale = [output for output in pictures if len(pictures[output]) > 1 == len(alts[output])]
        assert not (stale and control in described), (
            f"{control} leaves the alt of {stale} unchanged"
        )


def test_a_random_walk_over_the_controls(name, visit):
    app, rng = visit(name), random.Random(name)
    ours = {control.name: control for control in getattr(app.app, "controls", [])}
    for _ in range(40 if app.extremes else 0):
        changed = rng.sample(sorted(app.extremes), min(len(app.extremes), rng.randint(1, 2)))
        values = {
            key: any_value(ours[key], rng)
            if key in ours
            else rng.choice(app.extremes[key] or [None])
            for key in changed
        }
        assert_everything_rendered(app.set(**values))
