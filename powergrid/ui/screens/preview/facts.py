"""What a map holds."""

from collections import Counter
from collections.abc import Sequence

from powergrid.maps.layout import Map
from powergrid.rules import player_counts
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import headed
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.wording.language import _

_ROW = 24
_REGION_WIDTH = 170


def draw_facts(canvas: Canvas, box: Box, map_: Map, edition: str | None) -> None:
    """Side by side in a wide box, else one over the other. A draft has no `edition`."""
    board = map_.board
    costs = sorted(link.cost for link in board.links)
    counts = player_counts(board, edition) if edition else ()
    facts = [
        (_("Cities"), str(len(board.cities))),
        (_("Regions"), str(len(board.regions))),
        (_("Links"), str(len(board.links))),
        (_("Link costs"), "–".join(map(str, dict.fromkeys(costs[:1] + costs[-1:]))) or "–"),
        (_("Players"), ", ".join(map(str, counts)) or "–"),
    ]
    figures, rest = box.cut_left(220, 24) if box.w > box.h else box.cut_top(_ROW * len(facts), 10)
    for row, (name, value) in zip(figures.rows(len(facts)), facts, strict=True):
        _draw_row(canvas, row, name, value, theme.MUTED)
    rest = headed(canvas, _("Cities by region"), rest, 22, 2)
    _draw_regions(canvas, rest, map_)


def draw_rules(canvas: Canvas, box: Box, rules: Sequence[str], scroll: Scroll) -> None:
    lines = [
        (n == 0, line)
        for rule in rules
        for n, line in enumerate(canvas.wrap(rule, theme.BODY, box.w - 30))
    ]
    pitch = canvas.leading(theme.BODY) + 2
    for row, (first, line) in scroll.rows(canvas, box, lines, pitch, arrows=True):
        if first:
            canvas.sprite("dot", (row.x + 4, row.cy), 6, theme.BRASS)
        canvas.text(line, (row.x + 14, row.cy))


def _draw_regions(canvas: Canvas, box: Box, map_: Map) -> None:
    sizes, regions = Counter(city.region for city in map_.board.cities), map_.board.regions
    columns = box.columns(max(1, int(box.w // _REGION_WIDTH)), 24)
    cells = [
        Box(column.x, box.y + i * _ROW, column.w, _ROW)
        for i in range(max(1, int(box.h // _ROW)))
        for column in columns
    ]
    if len(regions) > len(cells):
        last = cells.pop()
        more = _("and {n} more").format(n=len(regions) - len(cells))
        canvas.text(more, (last.x, last.cy), theme.BODY, theme.MUTED, width=last.w)
    for cell, region in zip(cells, regions, strict=False):
        swatch, row = cell.cut_left(14, 8)
        color = map_.layout.regions[region].color
        canvas.plate(Box.around(swatch.center, 14, 14), color, 3, theme.RIM)
        _draw_row(canvas, row, region, str(sizes[region]), theme.TEXT)


def _draw_row(canvas: Canvas, row: Box, name: str, value: str, color: str) -> None:
    left = canvas.text(value, (row.right, row.cy), theme.NAME, theme.TEXT, RIGHT).x
    canvas.text(name, (row.x, row.cy), theme.BODY, color, width=left - row.x - 8)
