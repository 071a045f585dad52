"""What the chapter says that the reader will see."""

import re


def counts(app):
    """The clusters, the singletons, and the size of the largest."""
    return [int(number) for number in re.findall(r"\d+", app.text())[:3]]


def width(app):
    return float(re.search(r"up to (\S+) apart", app.text())[1])


def test_it_opens_on_the_largest_family_which_is_wider_than_the_cutoff(visit):
    app = visit("molecules")
    largest = counts(app)[2]
    assert app.text("heading") == f"A cluster of {largest}"
    assert app.outputs["gallery"].count('aria-label="SMILES ') == largest > 5
    assert app.text("gallery").count("centre") == 1
    assert width(app) > app.values["cutoff"]


def test_the_ring_selects_another_cluster(visit):
    app = visit("molecules")
    before = app.outputs["gallery"]
    assert app.set(pick=[[0, 0]]).outputs["gallery"] != before


def test_a_tight_cutoff_leaves_singletons_and_a_loose_one_a_giant(visit):
    app = visit("molecules")
    assert counts(app.follow("cutoff=0.3"))[1] > 100
    assert counts(app.follow("cutoff=0.8"))[2] > 112 / 2


def test_too_few_shared_neighbours_chain_unlike_molecules(visit):
    app = visit("molecules").follow("method=jarvis")
    assert counts(app)[2] < 15
    assert counts(app.follow("method=jarvis&shared=2"))[2] > 100
    assert width(app) > 0.9
    assert [counts(app.set(shared=m))[2] < 30 for m in range(2, 7)] == [False] * 3 + [True] * 2


def test_row_order_changes_both_methods(visit):
    app = visit("molecules")
    assert len({counts(app.set(shuffle=presses))[0] for presses in range(4)}) > 1
    app.follow("method=jarvis")
    assert len({tuple(counts(app.set(shuffle=presses))) for presses in range(4)}) > 1
