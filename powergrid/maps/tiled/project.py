"""The classes and enums of the Tiled project that a map belongs to.

Tiled leaves out of a map every value that equals its class's default, so they count.
"""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from powergrid import jsontext
from powergrid.files import about
from powergrid.maps import limits, values
from powergrid.maps.report import Report
from powergrid.maps.tiled.archive import names_in, pack_around, read_file
from powergrid.maps.tiled.drawing import Properties
from powergrid.maps.tiled.files import read_xml
from powergrid.maps.tiled.from_json import properties_element
from powergrid.maps.tiled.references import follow
from powergrid.message import BadInput

SUFFIX = ".tiled-project"
#: The one that `new-map` writes. Another beside it wins, and over that one named as the map is.
OURS = "powergrid" + SUFFIX
#: The defaults in ours, which stand for no value.
_UNSET = {"color": "", "label": "auto", "region": "", "cost": "-1", "from": "0", "to": "0"}
_FOLDERS_UP = 4
_MOST_PROJECTS = 8


@dataclass(slots=True)
class Project:
    #: As a project file lists them.
    types: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: By class, once they have been worked out.
    defaults: dict[str, Properties] = field(default_factory=dict)
    _members: dict[str, Element] = field(default_factory=dict)

    def members(self, name: str) -> Element:
        """A class's defaults, as the `<properties>` of a map would hold them."""
        if name not in self._members:
            listed = _entries(self.types.get(name, {}), "members")[: limits.MEMBERS]
            self._members[name] = properties_element(listed)
        return self._members[name]

    def spelt_out(self, name: str, value: str) -> str:
        """What an enum's value stands for, if the enum is stored as a number."""
        enum, number = self.types.get(name, {}), values.whole_number(value)
        names = enum.get("values")
        if enum.get("storageType") != "int" or number is None or not isinstance(names, list):
            return value
        if enum.get("valuesAsFlags"):
            return ", ".join(str(each) for i, each in enumerate(names[:64]) if number >> i & 1)
        return str(names[number]) if 0 <= number < len(names) else value


def read_project(map_file: Path, report: Report) -> Project:
    """From the project files beside the map, or else the nearest above it that lists its folder."""
    pack = pack_around(map_file)
    home = Path(os.path.normpath(map_file.absolute())).parent
    for folder in [home, *home.parents][: _FOLDERS_UP + 1]:
        if pack and not folder.is_relative_to(pack):
            break
        names = [name for name in names_in(folder) if name.lower().endswith(SUFFIX)]
        types: list[dict[str, Any]] = []
        names.sort(key=lambda name: (name == map_file.stem + SUFFIX, name != OURS))
        for name in names[-_MOST_PROJECTS:]:
            try:
                types += _types(follow(name, folder, report), home, report)
            except BadInput as error:
                why = about(Path(values.tidy(name)), error.messages[0])
                report.warn("The project's classes are not used: {why}", why=why)
        if types:
            return Project({str(entry.get("name")): entry for entry in types})
    return Project()


def _types(path: Path, home: Path, report: Report) -> list[dict[str, Any]]:
    project = jsontext.parse(read_file(path, limits.FILE_MEGABYTES))
    if not isinstance(project, dict):
        raise BadInput("this is no Tiled project.")
    listed = project.get("folders")
    holders = (
        (os.path.normpath(path.parent / str(f)) for f in listed) if type(listed) is list else ()
    )
    if path.parent != home and not any(map(home.is_relative_to, holders)):
        return []
    types = _entries(project, "propertyTypes")
    if source := project.get("objectTypesFile"):  # up to Tiled 1.8
        older = follow(str(source), path.parent, report)
        if older.name in names_in(older.parent):
            known = {str(entry.get("name")): entry for entry in types}
            types += [_over(known.get(t["name"], {}), t) for t in _object_types(older)]
    return types


def _object_types(path: Path) -> list[dict[str, Any]]:
    if path.suffix.lower() == ".json":
        listed = _entries({"": jsontext.parse(read_file(path, limits.FILE_MEGABYTES))}, "")
        return [{"name": str(t.get("name")), "members": _entries(t, "properties")} for t in listed]
    return [
        {
            "name": kind.get("name", ""),
            "members": [
                {
                    "name": member.get("name", ""),
                    "type": member.get("type", "string"),
                    "propertyType": member.get("propertytype", ""),
                    "value": member.get("default", ""),
                }
                for member in kind.iterfind("property")
            ],
        }
        for kind in read_xml(path, "objecttypes").iterfind("objecttype")
    ]


def _over(newer: dict[str, Any], older: dict[str, Any]) -> dict[str, Any]:
    """Our project has its classes in both forms, and either Tiled may have changed its own."""
    members = {str(member.get("name")): member for member in older["members"]}
    for member in _entries(newer, "members"):
        name = str(member.get("name"))
        if name not in members or str(member.get("value")) != _UNSET.get(name):
            members[name] = member
    return {"type": "class"} | older | newer | {"members": list(members.values())}


def _entries(node: dict[str, Any], name: str) -> list[dict[str, Any]]:
    found = node.get(name)
    return [entry for entry in found if isinstance(entry, dict)] if isinstance(found, list) else []
