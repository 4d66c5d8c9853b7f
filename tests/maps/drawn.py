"""Maps for tests, written as Tiled writes them."""

import math
import os
import shutil
import subprocess
from itertools import count
from random import Random
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import pygame
import pytest

from powergrid.maps import inspect_map

needs_tiled = pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")

_TYPES = {int: "int", float: "float", bool: "bool", str: "string"}


class Drawn:
    """A map being drawn. Objects are found by name; a link by the names of its cities."""

    def __init__(self, width=800, height=600):
        self.root = Element("map", version="1.8", orientation="orthogonal")
        self.set(self.root, width=width // 10, height=height // 10, tilewidth=10, tileheight=10)
        self.layers = {name: self.layer(name) for name in ("regions", "links", "cities")}
        self.objects = {}
        self._ids = count(1)

    def __getitem__(self, name):
        return self.objects[name]

    def layer(self, name, tag="objectgroup", **attributes):
        return self.set(SubElement(self.root, tag), name=name, **attributes)

    def add(self, layer, name, x, y, shape=None, points=None, **attributes):
        node = SubElement(self.layers.get(layer, layer), "object")
        self.set(node, id=next(self._ids), name=name, x=x, y=y, **attributes)
        if shape:
            SubElement(node, shape, {"points": points} if points else {})
        self.objects[name] = node
        return node

    def city(self, name, x, y, **properties):
        return self.give(self.add("cities", name, x, y, "point"), **properties)

    def link(self, a, b, cost=5):
        (x, y), (u, v) = ([float(self[end].get(axis)) for axis in "xy"] for end in (a, b))
        node = self.add("links", "", x, y, "polyline", f"0,0 {u - x},{v - y}")
        self.objects[a, b] = node
        return self.give(node, cost=cost)

    def remove(self, *names):
        for name in names:
            next(p for p in self.root.iter() if self[name] in list(p)).remove(self[name])

    def insert(self, xml, at=0):
        self.root.insert(at, fromstring(xml))

    @staticmethod
    def set(node, **attributes):
        node.attrib.update({name: str(value) for name, value in attributes.items()})
        return node

    @staticmethod
    def give(node, **properties):
        """None removes a property, and an object makes a reference to it."""
        if node.find("properties") is None:
            node.insert(0, Element("properties"))
        holder = node.find("properties")
        for name, value in properties.items():
            holder[:] = [entry for entry in holder if entry.get("name") != name]
            if isinstance(value, Element):
                SubElement(holder, "property", name=name, type="object", value=value.get("id"))
            elif value is not None:
                SubElement(
                    holder, "property", name=name, type=_TYPES[type(value)], value=str(value)
                )
        return node

    def save(self, folder, name="map.tmx"):
        (folder / name).write_bytes(tostring(self.root, "UTF-8", xml_declaration=True))
        return folder / name

    def inspect(self, folder):
        return inspect_map(self.save(folder))

    def load(self, folder):
        report = self.inspect(folder)
        assert texts(report.warnings) == []
        return report.playable()


def small():
    """Regions A, B and C lie in rows, with cities A1 to A7 and so on, 100 apart and 200 down."""
    drawn = Drawn()
    for row, region in enumerate("ABC"):
        drawn.add("regions", region, 0, 200 * row, width=800, height=200)
        for n in range(1, 8):
            drawn.city(f"{region}{n}", 100 * n, 100 + 200 * row)
        for n in range(1, 7):
            drawn.link(f"{region}{n}", f"{region}{n + 1}", n)
    drawn.link("A1", "B1", 10)
    drawn.link("B7", "C7", 0)
    return drawn


def random_board(seed, columns, rows, regions, aspect=1.0):
    """Jittered cities on a grid, in linked strips of regions."""
    luck, across, down = Random(seed), 100 * aspect, 100
    drawn = Drawn(round(columns * across), rows * down)
    letters = luck.choice(
        ["abcdefghiklmnoprstuwäé", "αβγδεζηθικλμνξοπρστω", "абвгдежзиклмнопрстуш"]
    )
    names = {}
    for r in range(regions):
        first, last = columns * r // regions, columns * (r + 1) // regions
        drawn.add(
            "regions", f"R{r}", first * across, 0, width=(last - first) * across, height=rows * down
        )
        for x in range(first, last):
            for y in range(rows):
                name = "".join(luck.choices(letters, k=luck.randint(3, 10))).title() + str(
                    len(names)
                )
                names[x, y] = name
                drawn.city(
                    name, (x + luck.uniform(0.3, 0.7)) * across, (y + luck.uniform(0.3, 0.7)) * down
                )
                for other, chance in (
                    ((x, y - 1), 1),
                    ((x - 1, y), 0.7 if y else 1),
                    ((x - 1, y - 1), 0.2),
                ):
                    if other in names and luck.random() < chance:
                        drawn.link(names[other], name, luck.randint(0, 20))
    return drawn


def clustered(seed):
    """Fifty cities, a third of them in two knots, each linked to its two nearest forerunners."""
    luck, drawn, places = Random(seed), Drawn(800, 1000), {}
    drawn.add("regions", "All", 0, 0, width=800, height=1000)
    for n in range(50):
        knot = luck.gauss(250 + 300 * (n % 2), 40), luck.gauss(300 + 400 * (n % 2), 40)
        at = knot if n % 3 == 0 else (luck.uniform(40, 760), luck.uniform(40, 960))
        name = "".join(luck.choices("aeimnrstw", k=luck.randint(3, 9))).title() + str(n)
        drawn.city(name, *at)
        for other in sorted(places, key=lambda other: math.dist(places[other], at))[:2]:
            drawn.link(other, name, n % 20)
        places[name] = at
    return drawn


def texts(findings):
    return [str(finding.message) for finding in findings]


def write_image(path, size, *quarters):
    """In four colours, reading from the top left; or in one."""
    image, (width, height) = pygame.Surface(size), size
    for i, color in enumerate((quarters * 4)[:4]):
        image.fill(color, (i % 2 * width // 2, i // 2 * height // 2, width // 2, height // 2))
    pygame.image.save(image, path)
    return path


def headless(folder, *command):
    """Run one of Tiled's programs with no window, and none of the user's settings."""
    homes = {
        name: str(folder)
        for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")
    }
    env = os.environ | homes | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(list(map(str, command)), env=env, check=True, capture_output=True, timeout=60)


def saved_by_tiled(path, folder, form):
    out = folder / f"again.{ {'tmx': 'tmx', 'json': 'tmj'}[form] }"
    headless(folder, "tiled", "--export-map", form, path, out)
    return out
