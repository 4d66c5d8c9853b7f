"""Attributes and properties of Tiled's XML elements, checked."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from powergrid.maps import limits, values
from powergrid.maps.layout import Point
from powergrid.message import BadInput


def as_number(text: str, what: str, most: float = limits.COORDINATE) -> float:
    try:
        value = float(text)
    except ValueError:
        value = float("nan")
    if not -most <= value <= most:
        raise BadInput(
            "{what} is {value}. It must be a number from -{most} to {most}.",
            what=what,
            value=values.quoted(text),
            most=most,
        )
    return value


def number(node: Element, name: str, default: float = 0.0) -> float:
    text = node.get(name)
    return default if text is None else as_number(text, name)


def whole(node: Element, name: str, default: int = 0) -> int:
    """Ids and tile numbers use all of 32 bits."""
    text = node.get(name)
    return default if text is None else int(as_number(text, name, 2**32 - 1))


def flag(node: Element, name: str, default: bool = False) -> bool:
    text = node.get(name)
    return default if text is None else values.key(text) not in ("0", "false")


def class_of(node: Element) -> str:
    """Tiled 1.9 alone calls an object's class `class`."""
    return node.get("type") or node.get("class") or ""


@dataclass(frozen=True, slots=True)
class Layer:
    """What a layer has from itself and from the groups around it."""

    name: str = ""
    classes: tuple[str, ...] = ()
    offset: Point = (0.0, 0.0)
    visible: bool = True
    opacity: float = 1.0
    tint: str | None = None
    color: str | None = None
    depth: int = 0

    def child(self, node: Element) -> "Layer":
        name, tint = node.get("name", ""), node.get("tintcolor")
        x, y = self.offset
        if node.tag == "imagelayer":  # how it was placed before Tiled 0.15
            x, y = x + number(node, "x"), y + number(node, "y")
        return Layer(
            name=name,
            classes=(node.get("class", ""), name, *self.classes),
            offset=(x + number(node, "offsetx"), y + number(node, "offsety")),
            visible=self.visible and flag(node, "visible", True),
            opacity=self.opacity * opacity_of(node) * values.alpha(tint),
            tint=_multiplied(self.tint, values.color(tint)),
            color=values.color(node.get("color")),
            depth=self.depth + 1,
        )


def opacity_of(node: Element) -> float:
    return min(1.0, max(0.0, number(node, "opacity", 1.0)))


def _multiplied(a: str | None, b: str | None) -> str | None:
    if a is None or b is None:
        return a or b
    channels = zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]), strict=True)
    return "#" + bytes(x * y // 255 for x, y in channels).hex().upper()
