"""What can be done with the map on show: edit, share, print and tune it."""

from functools import partial
from pathlib import Path

from powergrid.host.tuning import GAMES, Tuning, tune
from powergrid.maps import Report
from powergrid.maps.catalogue import MapEntry
from powergrid.maps.tiled.archive import is_pack
from powergrid.rules import Rules
from powergrid.ui.dialogs import sharing
from powergrid.ui.dialogs.sharing import Saved, ShareDialog, open_in_tiled, with_tiled, write_then
from powergrid.ui.dialogs.working import Working
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Notice, Question
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button
from powergrid.ui.screens.preview.printing import Printout, export_picture
from powergrid.ui.shell import Shell
from powergrid.user import own_maps
from powergrid.wording.language import _, current_language
from powergrid.wording.regions import region_name
from powergrid.workers import report as report_progress


def draw_tools(canvas: Canvas, box: Box, app: Shell, entry: MapEntry, report: Report) -> None:
    off = _("Mend the map’s faults first.") if report.faults else None
    first, rest = box.cut_left(box.w * 0.41, 4)
    second, third = rest.columns(2, 4)
    edit = Control("tiled", first, partial(with_tiled, app, partial(_edit, app, entry)))
    button(canvas, edit, _("Open in Tiled"), icon="pencil-simple")
    share = Control("share", second, partial(_share, app, report), off=off)
    button(canvas, share, _("Share"), icon="share-network")
    tip = _("Save a picture to print, on A4 or larger")
    picture = Control("picture", third, partial(_export, app, report), tip, off)
    button(canvas, picture, _("Picture"), icon="printer")


def even_out(app: Shell, report: Report, rules: Rules) -> None:
    """Tune a copy, and show that."""

    def save(tuning: Tuning) -> None:
        if not tuning.changes:
            text = _("No change of a cost would make the starts fairer.")
            app.push(Notice(app, _("Even out the starts"), text))
            return
        work = partial(own_maps.keep_tuned, report.path, tuning.board)
        write_then(app, work, partial(_show_tuned, app, tuning))

    work = partial(tune, report.playable().board, rules, GAMES, progress=report_progress)
    app.push(Working(app, _("Even out the starts"), _("The bots are playing…"), work, save))


def _show_tuned(app: Shell, tuning: Tuning, copy: MapEntry) -> None:
    helps = _("{a} – {b}: {cost} instead of {was}, to help {region}")
    hinders = _("{a} – {b}: {cost} instead of {was}, to hold back {region}")
    lines = [
        (helps if cost < link.cost else hinders).format(
            a=link.a, b=link.b, cost=cost, was=link.cost, region=region_name(region)
        )
        for link, cost, region in sorted(tuning.changes, key=lambda change: change.region)
    ]
    app.go.preview(copy)
    app.push(Saved(app, _("A copy with fairer starts"), copy.path, *lines))


def _edit(app: Shell, entry: MapEntry, tiled: Path) -> None:
    if entry.bundled or is_pack(entry.path):
        start = partial(sharing.preview_in_tiled, app, tiled)
        text = _("This map is not edited where it is. A copy of it can be put among your maps.")
        copy = partial(write_then, app, partial(own_maps.keep_copy, entry.path), start)
        app.push(Question(app, _("Open in Tiled"), text, _("Edit a copy"), copy))
    else:
        open_in_tiled(app, tiled, entry.path)


def _share(app: Shell, report: Report) -> None:
    app.push(ShareDialog(app, report.path, report.author, report.description))


def _export(app: Shell, report: Report) -> None:
    def done(path: Path) -> None:
        app.push(Saved(app, _("Ready to print"), path))

    path = own_maps.export_place(report.path, ".png")
    page = Printout(report.playable(), report.author, report.credits)
    work = partial(export_picture, page, current_language(), path)
    app.push(Working(app, _("Picture"), _("Drawing the board…"), work, done))
