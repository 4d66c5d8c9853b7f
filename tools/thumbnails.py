"""Make what the map browser shows of the bundled maps. Run it after changing one."""

import argparse

import msgspec
import pygame

from powergrid.maps.catalogue import inspect_entry, list_maps
from powergrid.maps.overview import INDEX, Prepared, digest, overview_of, thumbnail_path
from powergrid.ui.board.thumbnail import paint_thumbnail


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    INDEX.parent.mkdir(exist_ok=True)
    entries = [entry for entry in list_maps() if entry.bundled]
    lines = []
    for entry in entries:
        report = inspect_entry(entry)
        pygame.image.save(paint_thumbnail(report.playable()), thumbnail_path(entry))
        prepared = Prepared(digest(entry.path), overview_of(report))
        lines.append(msgspec.json.encode({entry.name: prepared})[1:-1])
    INDEX.write_bytes(b"{\n" + b",\n".join(lines) + b"\n}\n")
    for left_over in set(INDEX.parent.glob("*.jpg")).difference(map(thumbnail_path, entries)):
        left_over.unlink()
    print(f"Wrote {len(entries)} thumbnails to {INDEX.parent}")


if __name__ == "__main__":
    main()
