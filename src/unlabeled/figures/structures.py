"""RDKit's drawings of molecules, reduced to strokes and letters so that they follow the theme."""

import re
from itertools import combinations, groupby
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import PathPatch
from matplotlib.textpath import TextPath
from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

from unlabeled.arrays import Array, Points

BOND, FONT = 30, 24  # in half-pixels, so that whole numbers are fine enough
LETTER_WIDTH = 0.56  # of a digit or a sign, as a share of its size
ELEMENT_TONES = {"N": "c0", "O": "c4", "S": "c6", "F": "c2", "Cl": "c2", "Br": "c3", "I": "c7"}


class Letter(NamedTuple):
    x: int
    y: int
    size: int
    text: str
    tone: str
    atom: int


class Sketch(NamedTuple):
    """A drawing, with y downward."""

    size: tuple[int, int]
    strokes: Array  # (m, 2, 2): the two ends of each
    letters: list[Letter]
    atoms: Points


def sketch(smiles: str, bond: int = BOND) -> Sketch:
    molecule: Any = Chem.MolFromSmiles(smiles)
    Chem.RemoveStereochemistry(molecule)  # the course's fingerprints do not see it either
    drawer: Any = rdMolDraw2D.MolDraw2DSVG(-1, -1, -1, -1, True)  # sized to fit, with real text
    options = drawer.drawOptions()
    options.useBWAtomPalette()
    options.scalingFactor, options.fixedFontSize, options.padding = bond / 1.5, FONT, 0.03
    options.multipleBondOffset, options.additionalAtomLabelPadding = 0.19, 0.08
    rdMolDraw2D.PrepareAndDrawMolecule(drawer, molecule)
    drawer.FinishDrawing()

    strokes, letters = [], []
    for part in ElementTree.fromstring(drawer.GetDrawingText()):
        kind, _, number = part.get("class", "").partition("-")
        if kind == "bond":
            strokes.append([round(float(x)) for x in re.findall(r"-?[\d.]+", part.attrib["d"])])
        elif kind == "atom":
            x, y = (round(float(part.attrib[axis])) for axis in "xy")
            size = int(re.findall(r"font-size:(\d+)", part.attrib["style"])[0])
            tone = ELEMENT_TONES.get(molecule.GetAtomWithIdx(int(number)).GetSymbol(), "ink")
            letters.append(Letter(x, y, size, part.text or "", tone, int(number)))
    atoms = np.array([list(drawer.GetDrawCoords(i)) for i in range(molecule.GetNumAtoms())])
    return Sketch(
        (drawer.Width(), drawer.Height()), np.reshape(strokes, (-1, 2, 2)), letters, atoms
    )


def _full_size(label: list[Letter], middle: float) -> list[Letter]:
    """An atom's label with its counts and charges enlarged, which pushes outward from its middle."""
    lefts = np.array([letter.x for letter in label])
    growth = np.array([LETTER_WIDTH * (FONT - letter.size) for letter in label])
    leftward = np.where(lefts < middle, growth, 0)
    moves = [(growth - leftward)[lefts < x].sum() - leftward[lefts >= x].sum() for x in lefts]
    return [
        letter._replace(x=round(letter.x + move), size=FONT, text=letter.text.replace("-", "−"))
        for letter, move in zip(label, moves, strict=True)
    ]


def _crowded(labels: list[list[Letter]]) -> bool:
    """Whether the boxes around any two labels meet."""
    boxes = []
    for label in labels:
        corners = np.array([(letter.x, letter.y) for letter in label])
        sizes = [(0.45 if letter.text.islower() else 0.75, 0.86) for letter in label]
        boxes.append((corners.min(axis=0), (corners + FONT * np.array(sizes)).max(axis=0)))
    return any((a[0] < b[1]).all() and (b[0] < a[1]).all() for a, b in combinations(boxes, 2))


def structure_svg(smiles: str) -> str:
    """A few hundred bytes of SVG in the palette's variables, with the SMILES as its alternative.

    Its letters are nearly the size of the text around it. Bonds lengthen until the labels fit.
    """
    for bond in range(BOND, 3 * BOND, 3):
        (width, height), strokes, letters, atoms = sketch(smiles, bond)
        by_atom = groupby(letters, lambda letter: letter.atom)
        labels = [_full_size(list(label), atoms[atom, 0]) for atom, label in by_atom]
        if not _crowded(labels):
            break
    path = "".join(f"M{x} {y} {u} {v}" for (x, y), (u, v) in strokes)
    texts = "".join(
        f'<text x="{" ".join(str(a.x) for a in label)}" y="{" ".join(str(a.y) for a in label)}" '
        f'fill="var(--{label[0].tone})">{"".join(a.text for a in label)}</text>'
        for label in labels
    )
    return (
        f'<svg role="img" aria-label="SMILES {smiles}" width="{0.93 * width / FONT:.3f}em" '
        f'viewBox="0 0 {width} {height}"><path d="{path}" stroke="var(--ink)" stroke-width="2.4" '
        f'stroke-linecap="round"/><g font-size="{FONT}">{texts}</g></svg>'
    )


def draw_structure(ax: Axes, smiles: str, title: str = "") -> Points:
    """Draw a molecule in a panel. Returns where its atoms are, for marks of your own."""
    (width, height), strokes, letters, atoms = sketch(smiles)
    ax.add_collection(
        LineCollection(list(strokes * [1, -1]), color="ink", lw=1.1, capstyle="round")
    )
    for x, y, size, text, tone, _ in letters:
        colour = tone if tone == "ink" else tone.upper()
        ax.add_patch(PathPatch(TextPath((x, -y), text, size=size), color=colour, lw=0, zorder=3))
    # Small molecules are not blown up to fill the panel.
    across, down = max(width, 5.8 * BOND) / 2, max(height, 3.6 * BOND) / 2
    ax.set_xlim(width / 2 - across, width / 2 + across)
    ax.set_ylim(-height / 2 - down, -height / 2 + down)
    ax.set_aspect("equal", anchor="N")  # so that the titles in a row line up
    ax.set_title(title, loc="center")
    ax.set_axis_off()
    return atoms * [1, -1]
