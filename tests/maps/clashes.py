"""What overlaps on a board, judged apart from the code that places it."""

from itertools import combinations

from powergrid.maps.geometry import Bounds
from powergrid.maps.labels import plate, plate_width


def clashes(layout):
    boxes = []
    for name, site in layout.sites.items():
        at = site.at[0] / layout.unit, site.at[1] / layout.unit
        boxes += [
            (name, Bounds.centred(at, 52, 20)),
            (name, plate(at, site.label, plate_width(name))),
        ]
    for i, track in enumerate(layout.tracks):
        boxes.append(
            (
                i,
                Bounds.centred(
                    (track.badge[0] / layout.unit, track.badge[1] / layout.unit), 18, 18
                ),
            )
        )
    return [
        (a, b)
        for (a, p), (b, q) in combinations(boxes, 2)
        if p.meets(q) and a != b and p.overlap(q) > 1
    ]
