"""Properties in every form that Tiled has: plain, lists, enums, classes and a class's defaults."""

from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from powergrid.maps import limits, values
from powergrid.maps.tiled.drawing import Properties, Property
from powergrid.maps.tiled.project import Project

_DEEPEST = 4


def properties_of(node: Element, project: Project) -> Properties:
    """Those left empty are included, as they hide a template's value or a class's."""
    found: Properties = {}
    for entry in node.iterfind("properties/property"):
        for each in islice(_read(entry, "", project), limits.MEMBERS):
            key = values.key(each.name)
            before = found.get(key)
            if before is None or not before.value or before.is_default:
                found[key] = each
            elif each.value and not each.is_default:
                found[key] = each._replace(is_doubled=each.value != before.value)
    return found


def defaults_of(class_name: str, project: Project) -> Properties:
    if class_name not in project.defaults:
        holder = Element("class")
        holder.append(project.members(class_name))
        own = properties_of(holder, project)
        project.defaults[class_name] = {k: p._replace(is_default=True) for k, p in own.items()}
    return project.defaults[class_name]


def filled(properties: Properties) -> Properties:
    return {name: entry for name, entry in properties.items() if entry.value}


def _read(entry: Element, prefix: str, project: Project) -> Iterator[Property]:
    """The members of a class are named after it: `rule` with `slots` gives `rule.slots`."""
    name, kind = prefix + entry.get("name", ""), entry.get("type")
    if kind == "list":
        items = entry.findall("item")
        texts = tuple(filter(None, (_text(item, project) for item in items)))
        refers = bool(items) and all(item.get("type") == "object" for item in items)
        yield Property(name, ", ".join(texts), refers, texts)
    elif kind != "class":
        yield Property(name, _text(entry, project), kind == "object")
    else:
        if values.key(name) != "rule":
            yield Property(name, "<class>")
        if prefix.count(".") < _DEEPEST:
            for member in project.members(entry.get("propertytype", "")):
                inherited = _read(member, f"{name}.", project)
                yield from (each._replace(is_default=True) for each in inherited)
            for member in entry.iterfind("properties/property"):
                yield from _read(member, f"{name}.", project)


def _text(entry: Element, project: Project) -> str:
    kind = entry.get("type")
    if kind == "list":  # within a list
        return " + ".join(item.get("value", "") for item in entry.iterfind("item"))
    value = "<class>" if kind == "class" else entry.get("value", entry.text or "").strip()
    if kind == "object" and value == "0":
        return ""
    return project.spelt_out(entry.get("propertytype", ""), value)
