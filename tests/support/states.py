"""States of an app to test it in, drawn from the controls that its own UI declares."""

from unlabeled.controls import Handles, Slider, Stepper, Turntable

DRAGGED = (Slider, Handles, Stepper, Turntable)


def any_value(control, rng):
    if isinstance(control, Slider) and not control.stops:
        steps = round((control.high - control.low) / control.step)
        return control.parse(f"{control.low + control.step * rng.randint(0, steps):.10g}")
    if isinstance(control, Handles):
        count = rng.randint(0, control.most) if control.most else len(control.value)
        return [[round(rng.random(), 3), round(rng.random(), 3)] for _ in range(count)]
    if isinstance(control, Stepper):
        return rng.choice([-1, rng.randrange(30)])
    if isinstance(control, Turntable):
        return [rng.randint(-180, 180), rng.randint(-90, 90)]
    return rng.choice([control.value, *control.extremes()])
