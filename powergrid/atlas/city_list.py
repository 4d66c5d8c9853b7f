"""Reads a table of cities as people and spreadsheets save it, and looks up missing positions."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from powergrid import files, text
from powergrid.atlas import gazetteer, globe, world
from powergrid.atlas.plan import PlannedCity
from powergrid.maps import values
from powergrid.message import BadInput, Message

CITIES = range(8, 141)
_MEGABYTES = 1
_LONGEST_NAME = 60
_MOST_FAULTS = 10
#: A tab comes first: in a list of names alone, a comma is part of the name.
_SEPARATORS = "\t;,|"
_HEADINGS = {
    "name": "name city town cityname stadt ort naam stad plaats",
    "lat": "lat latitude breite breitengrad breedtegraad",
    "lon": "lon long lng longitude lange langengrad lengtegraad",
    "region": "region regio gebiet gebied",
    "country": "country land",
}
_COLUMN = {word: column for column, words in _HEADINGS.items() for word in words.split()}
_NUMBER = r"(\d+\.?\d*|\.\d+)"
_ANGLE = re.compile(
    rf"(?P<before>[-+A-Z]?)(?P<degrees>{_NUMBER}(E[-+]?\d\d?)?)"
    rf"([°º]((?P<minutes>{_NUMBER})['′’]((?P<seconds>{_NUMBER})(\"|″|”|''))?)?)?(?P<after>[A-Z]?)"
)
_SIGNS = {"lat": {"N": 1, "S": -1}, "lon": {"E": 1, "O": 1, "W": -1}}
_LARGEST = {"lat": 90, "lon": 180}


class _Row(NamedTuple):
    line: int
    name: str
    region: str
    at: tuple[float, float] | None
    #: If it has no position, the towns that it could be.
    towns: list[int]


def read(path: Path) -> tuple[list[PlannedCity], list[Message]]:
    """The cities, and notes on those that could have been another town."""
    content = files.read_limited(path, _MEGABYTES, pipes=True)
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise BadInput("This is a workbook. Save it from the spreadsheet as CSV.")
    records = _records(text.decode(content))
    if len(records) not in CITIES:
        raise BadInput(
            "A list can have from {low} to {high} cities, and this has {n}.",
            low=CITIES[0],
            high=CITIES[-1],
            n=len(records),
        )
    rows, faults = list[_Row](), []
    for line, cells in records.items():
        try:
            rows.append(_row(line, cells, rows, any(c.get("region") for c in records.values())))
        except BadInput as fault:
            faults.append(Message("Line {line}: {fault}", line=line, fault=fault.messages[0]))
        if len(faults) == _MOST_FAULTS:
            break
    if faults:
        raise BadInput(*faults)
    return _located(_one_spelling(rows))


def _one_spelling(rows: list[_Row]) -> list[_Row]:
    """A region that is typed as `east` and as `EAST` is one, under its commonest spelling."""
    spellings: dict[str, str] = {}
    for region, _ in Counter(row.region for row in rows).most_common():
        spellings.setdefault(world.key(region) or region, region)
    return [row._replace(region=spellings[world.key(row.region) or row.region]) for row in rows]


def _records(content: str) -> dict[int, dict[str, str]]:
    """By line, the cells under the header. One past the last heading is called `surplus`."""
    tables = [_table(content, separator) for separator in _SEPARATORS]
    headers = [
        (sum(map(bool, columns)), table, line, columns)
        for table in tables
        for line, cells in list(table.items())[:30]
        if "name" in (columns := [_column(cell) for cell in cells])
    ]
    if not headers:
        raise BadInput(
            "No column is headed “name”. The header is: name, and if you like lat, lon, region."
        )
    _, table, first, columns = max(headers, key=lambda header: header[0])
    # Beside a column that is called name, one called city or town is something else.
    if "name" in (typed := [world.key(cell) for cell in table[first]]):
        columns = [
            c if c != "name" or t == "name" else "" for c, t in zip(columns, typed, strict=True)
        ]
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise BadInput("Two columns are headed “{column}”.", column=column)
    width = max(n for n, cell in enumerate(table[first], 1) if cell)
    return {
        line: dict(zip(columns, cells, strict=False)) | {"surplus": "".join(cells[width:])}
        for line, cells in table.items()
        if line > first and cells != table[first] and not cells[0].startswith("#")
    }


def _table(content: str, separator: str) -> dict[int, list[str]]:
    """The rows that hold anything."""
    reader = csv.reader(io.StringIO(content, None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, row) for row in reader]
    except csv.Error as error:
        raise BadInput("Line {line}: {fault}", line=reader.line_num, fault=error) from None
    tidied = ((line, [" ".join(values.tidy(cell).split()) for cell in row]) for line, row in rows)
    return {line: cells for line, cells in tidied if any(cells)}


def _column(heading: str) -> str:
    return _COLUMN.get(world.key(re.sub(r"[(\[].*", "", heading)), "")


def _row(line: int, cells: dict[str, str], earlier: list[_Row], has_regions: bool) -> _Row:
    name, region, lat, lon = (cells.get(c, "") for c in ("name", "region", "lat", "lon"))
    if cells["surplus"]:
        raise BadInput("it has more cells than the header. Put quotes around a value with a comma.")
    if not name:
        raise BadInput("the city has no name.")
    if len(name) > _LONGEST_NAME:
        raise BadInput("a name can have {n} letters at most.", n=_LONGEST_NAME)
    if bool(lat) != bool(lon):
        raise BadInput("give {city} both lat and lon, or neither.", city=name)
    at, towns = None, []
    if lat:
        at = _degrees(lon, "lon"), _degrees(lat, "lat")
    else:
        towns = _look_up(name, cells.get("country", ""))
        name = name.split(",")[0].strip()
    if has_regions and not region:
        raise BadInput("{city} has no region. Give every city one, or none.", city=name)
    name = _capitalised(name)
    for row in earlier:
        if values.key(row.name) == values.key(name):
            raise BadInput("{city} is on line {line} too.", city=name, line=row.line)
    return _Row(line, name, region[:_LONGEST_NAME], at, towns)


def _capitalised(name: str) -> str:
    """PARIS and paris are Paris."""
    if not (name.isupper() or name.islower()):
        return name
    known = (world.towns().names[town] for town in world.towns_called(name))
    return next((own for own in known if own.casefold() == name.casefold()), name)


def _degrees(cell: str, column: str) -> float:
    """`48.86`, `48,86`, `48.86° N` or `48°51'36"N`."""
    typed = re.sub("[−–]", "-", cell.upper().replace(",", ".").replace(" ", "").lstrip("'"))
    signs = {"": 1, "+": 1, "-": -1, **_SIGNS[column]}
    found = _ANGLE.fullmatch(typed[:60])
    if found and (sign := signs.get(found["before"] + found["after"])):
        parts = (float(found[part] or 0) for part in ("degrees", "minutes", "seconds"))
        angle = sum(part / 60**n for n, part in enumerate(parts))
        if angle <= _LARGEST[column]:
            return sign * round(angle, 6)
    raise BadInput(
        "{column} must be degrees from -{most} to {most}, not {value}.",
        column=column,
        most=_LARGEST[column],
        value=values.quoted(cell),
    )


def _look_up(name: str, country: str) -> list[int]:
    address = f"{name}, {country}" if country else name
    if towns := [place.number for place in gazetteer.matches(address) if place.kind == "town"]:
        return towns
    unknown = Message("the atlas has no town “{city}”. Give its lat and lon.", city=address)
    if near := gazetteer.nearest(name)[:3]:
        hint = Message(
            "{fault} The nearest names are: {names}", fault=unknown, names="; ".join(near)
        )
        raise BadInput(hint)
    raise BadInput(unknown)


def _located(rows: list[_Row]) -> tuple[list[PlannedCity], list[Message]]:
    """Of several towns with one name, the largest of those near the rest of the list."""
    at = world.towns().at
    guesses = np.array([row.at or at[row.towns[0]] for row in rows])
    apart = np.median(globe.distance(guesses[:, None], guesses), axis=1)
    middle, reach = guesses[apart.argmin()], 4 * apart.min()
    cities, notes = [], []
    for row in rows:
        spot = row.at
        if spot is None:
            away = globe.distance(at[row.towns], middle)
            near = [t for t, km in zip(row.towns, away, strict=True) if km <= reach] or row.towns
            spot = tuple(at[near[0]].tolist())
            if sum(world.town_keys()[town] == world.key(row.name) for town in near) > 1:
                address = gazetteer.Locality("town", near[0]).address
                notes.append(Message("Line {line}: took {place}.", line=row.line, place=address))
        cities.append(PlannedCity(row.name, row.region, spot))
    return cities, notes
