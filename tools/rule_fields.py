"""Give the Tiled project a field for every rule, and the manual a row. Run it after adding one."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from msgspec import inspect  # noqa: E402

from powergrid.maps.clauses import UNSET  # noqa: E402
from powergrid.message import Message  # noqa: E402
from powergrid.notation.rules import PREFIX, as_text, expected, value_fields, value_of  # noqa: E402
from powergrid.rules import Fuel  # noqa: E402
from powergrid.rules.catalogue import known_rules  # noqa: E402
from powergrid.rules.declaration import CityRule  # noqa: E402

PROJECT = ROOT / "maps" / "powergrid.tiled-project"
OLD_TYPES = ROOT / "maps" / "powergrid-types.xml"
MANUAL = ROOT / "docs" / "special-rules.md"
#: The class that gives a map its fields, and the choice that a switch offers.
MAP_CLASS, SWITCH = "powergrid", "switch"
_HEAD = "| Rule | Value | Example | What the example does |\n|---|---|---|---|\n"
#: Examples for fields that have no default.
_EXAMPLES = {"fuel": Fuel.COAL, "plant": 11, "kind": "coal", "burns": 2, "powers": 3}
_EXAMPLES |= {"tokens": 22, "spaces": ("1-6x3", "7-8x2")}


def members(for_cities: bool) -> list[dict[str, str]]:
    """Text that is empty leaves a rule unset. Those named after a plant are too many to list."""
    found = []
    for name, (kind, given) in sorted(known_rules().items()):
        if "plant" not in given and (issubclass(kind, CityRule) or not for_cities):
            is_switch = all(isinstance(f.type, inspect.BoolType) for f in value_fields(name))
            choice = {"propertyType": SWITCH} if is_switch else {}
            value = UNSET if is_switch else ""
            found.append({"name": PREFIX + name, **choice, "type": "string", "value": value})
    return found


def project() -> str:
    data = json.loads(PROJECT.read_text("utf-8"))
    kinds: list[dict[str, Any]] = data["propertyTypes"]
    kinds[:] = [kind for kind in kinds if kind["name"] not in (MAP_CLASS, SWITCH)]
    for kind in kinds:
        if kind["name"] in ("city", "region"):
            own = [member for member in kind["members"] if not member["name"].startswith(PREFIX)]
            kind["members"] = own + members(for_cities=True)
    switch = {"storageType": "string", "type": "enum", "values": [UNSET, "true", "false"]}
    kinds.append({"id": len(kinds) + 1, "name": SWITCH, **switch, "valuesAsFlags": False})
    for_map = {"members": members(for_cities=False), "type": "class", "useAs": ["map"]}
    kinds.append({"id": len(kinds) + 1, "name": MAP_CLASS, **for_map})
    return json.dumps(data, indent=4, sort_keys=True) + "\n"


def old_types() -> str:
    """Tiled 1.8 has classes for objects only, in a file of their own."""
    root = ElementTree.parse(OLD_TYPES).getroot()
    for kind in (kind for kind in root if kind.get("name") in ("city", "region")):
        kind[:] = [member for member in kind if not member.get("name", "").startswith(PREFIX)]
        for member in members(for_cities=True):
            choice = {"propertytype": SWITCH} if "propertyType" in member else {}
            ElementTree.SubElement(
                kind,
                "property",
                {"name": member["name"], "type": "string", **choice},
                default=member["value"],
            )
    ElementTree.indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def manual() -> str:
    before, _, rest = MANUAL.read_text("utf-8").partition(_HEAD)
    return before + _HEAD + "".join(_rows()) + rest[rest.index("\n#") :]


def _rows() -> Iterator[str]:
    first = {known.kind: name for name, known in reversed([*known_rules().items()])}
    for kind, name in sorted(first.items(), key=lambda item: (item[0].topic, item[1])):
        info = inspect.type_info(kind)
        assert isinstance(info, inspect.StructType)
        rule = kind(**{f.name: _EXAMPLES[f.name] for f in info.fields if f.required})
        shown = kind.name.format(fuel="FUEL", plant="PLANT")
        place = " (city)" if isinstance(rule, CityRule) else ""
        text = rule.describe_in(Message("Kiel")) if isinstance(rule, CityRule) else rule.describe()
        example = f"`{rule.spelt}` = `{as_text(value_of(rule))}`"
        yield f"| `{shown}`{place} | {expected(name)} | {example} | {text} |\n"


FILES = {PROJECT: project, OLD_TYPES: old_types, MANUAL: manual}

if __name__ == "__main__":
    for path, content in FILES.items():
        path.write_text(content(), "utf-8", newline="\n")
