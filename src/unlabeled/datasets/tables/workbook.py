"""Rows from one sheet of an XLSX workbook."""

import datetime
import re
import warnings
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import defusedxml  # noqa: F401  (openpyxl uses it if it is there, and this puts it in the bundle)
from openpyxl import load_workbook

from unlabeled.datasets.tables.numerals import AMBIGUOUS, Exact
from unlabeled.datasets.tables.progress import Progress
from unlabeled.datasets.tables.table import (
    MB,
    MOST_UNPACKED,
    MOST_UNPACKED_TEXT,
    Grid,
    TableError,
    extent,
    listed,
    quoted,
)


def workbook_rows(data: bytes, sheet: str | None) -> Progress[Grid]:
    try:
        return (yield from _rows(data, sheet))
    except TableError:
        raise
    except (
        Exception
    ) as error:  # openpyxl has no error of its own: a damaged file can raise anything
        raise TableError(
            "This is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV."
        ) from error


def _check_unpacked_size(data: bytes) -> None:
    """zipfile never unpacks more than a part declares, so the declared sizes are a true bound."""
    with ZipFile(BytesIO(data)) as archive:
        sizes = {part.filename: part.file_size for part in archive.infolist()}
    text = sum(n for name, n in sizes.items() if re.search(r"(?i)(strings|styles)\.xml$", name))
    for size, most, what in [
        (sum(sizes.values()), MOST_UNPACKED, "The workbook unpacks"),
        (text, MOST_UNPACKED_TEXT, "The workbook's text and styles unpack"),
    ]:
        if size > most:
            raise TableError(
                f"{what} to more than the limit of {most // MB} MB. Save the sheet as CSV."
            )


def _rows(data: bytes, wanted: str | None) -> Progress[Grid]:
    _check_unpacked_size(data)
    yield "Opening the workbook"
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it skips
        book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        names = [sheet.title for sheet in book.worksheets]
        if wanted is not None and wanted not in names:
            raise TableError(f"There is no sheet {quoted(wanted)}. There are: {listed(names)}.")
        visible_first = sorted(names, key=lambda name: book[name].sheet_state != "visible")
        grids = []
        for name in [wanted] if wanted else visible_first:
            grids.append(Grid(f"XLSX, sheet {quoted(name)}", sheets=names, sheet=name))
            yield from _fill(grids[-1], book[name])
            if len(grids[-1].rows) > 2 and grids[-1].width > 1:  # not a cover sheet
                break
        return max(reversed(grids), key=lambda grid: (grid.width > 1, len(grid.rows)))


def _fill(grid: Grid, sheet: Any) -> Progress[None]:
    sheet.reset_dimensions()  # some programs record them wrongly, which would cut rows off
    unreported = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells = [_text(cell) for cell in row]
        grid.add(line, cells[: extent(cells)])
        if (unreported := unreported + len(row) + 1) > 1000:
            unreported = 0
            yield f"Reading row {line:,}"


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))  # 7, shown as 007
    if isinstance(value, float) and AMBIGUOUS.fullmatch(str(value)):
        return Exact(value)
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
