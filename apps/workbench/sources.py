"""Where the table comes from: the menu of datasets, or the reader's own file."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from examples import EXAMPLES, example
from jobs import Job, put
from roles import Source, suggest
from shiny import Inputs, reactive

from unlabeled.controls import set_control
from unlabeled.datasets.tables.progress import Progress
from unlabeled.datasets.tables.reader import reading
from unlabeled.datasets.tables.table import MOST_BYTES, TOO_LARGE, Options, TableError, quoted

HEADERS = {"auto": None, "yes": True, "no": False}
DECIMALS = {"auto": None, "point": ".", "comma": ","}


class Attempt(NamedTuple):
    name: str
    data: bytes | None  # None for a file that was too large to fetch
    options: Options = Options()


def _read(attempt: Attempt) -> Progress[tuple[Attempt, Source]]:
    try:
        if attempt.data is None:
            raise TableError(TOO_LARGE)
        table = yield from reading(attempt.data, attempt.options)
        if not table.numeric_names:
            raise TableError(f"No column holds numbers. It was read as {table.origin}.")
    except TableError as error:
        raise TableError(f"{quoted(attempt.name)} was not read. {error}") from None
    return attempt, (yield from suggest(attempt.name, table))


def _example(key: str) -> Progress[Source] | None:
    return suggest(EXAMPLES[key], example(key)) if key in EXAMPLES else None


class Sources:
    """A file replaces the table in use only once it has been read, so a bad one changes nothing."""

    def __init__(self, input: Inputs) -> None:
        self._input = input
        self._attempt = reactive.Value[Attempt | None](None)
        self._own = reactive.Value[tuple[Attempt, Source] | None](None)
        self.reading = Job(lambda: (attempt := self._attempt()) and _read(attempt))
        self.example = Job(lambda: _example(input.data()), opening=True)

        @reactive.effect
        @reactive.event(input.upload)
        def _uploaded() -> None:
            name, path = input.upload()[0]["name"], Path(input.upload()[0]["datapath"])
            self._begin(name, path.read_bytes() if path.stat().st_size <= MOST_BYTES else None)
            path.unlink()  # in the browser, a file takes up memory

        @reactive.effect
        @reactive.event(input.too_large)
        def _refused() -> None:
            self._begin(input.too_large(), None)

        @reactive.effect
        @reactive.event(input.header, input.decimal, input.encoding)
        def _overridden() -> None:
            if attempt := self._attempt():
                encoding = None if input.encoding() == "auto" else input.encoding()
                header, decimal = HEADERS[input.header()], DECIMALS[input.decimal()]
                options = Options(attempt.options.sheet, header, decimal, encoding)
                put(self._attempt, attempt._replace(options=options))

        @reactive.effect
        def _adopt() -> None:
            if read := self.reading.result():
                self._own.set(read)
                set_control("data", "own")

    def _begin(self, name: str, data: bytes | None) -> None:
        self._attempt.set(Attempt(name, data))
        for override in ("header", "decimal", "encoding"):  # they were meant for the last file
            set_control(override, "auto")

    def open_sheet(self, sheet: str) -> None:
        if own := self._own():
            self._attempt.set(own[0]._replace(options=replace(own[0].options, sheet=sheet)))

    def current(self) -> Source | None:
        if self._input.data() != "own":
            return self.example.result()
        return own[1] if (own := self._own()) else None
