"""A row for each house rule, under headings, in two columns."""

from collections.abc import Callable
from functools import partial
from itertools import chain, zip_longest

from powergrid.message import BadInput
from powergrid.notation.rules import as_text, value_of
from powergrid.rules import Clause
from powergrid.rules.catalogue import known_rules
from powergrid.rules.declaration import Topic
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import icon_button, switch
from powergrid.ui.kit.widgets.entries import Entries
from powergrid.ui.kit.widgets.frames import heading
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.pieces.tokens import token
from powergrid.ui.screens.setup.house_form import Cell, HouseForm, offered
from powergrid.ui.shell import Shell
from powergrid.wording.differences import topic_name
from powergrid.wording.house_rules import rule_label
from powergrid.wording.language import _, say
from powergrid.wording.terms import fuel_name

_ROW = 33
_STEPPER, _NUMBER, _WIDE_NUMBER, _TEXT, _SWITCH = 22, 32, 46, 130, 52
_LONGEST_VALUE = 100
#: Those that have a heading, in an order that makes the columns about as long.
_TOPICS = ("overview", "auction", "building", "fuel", "bureaucracy")


class Heading(str):
    """A line that is no rule's name."""


class HouseRows:
    def __init__(self, app: Shell, form: HouseForm) -> None:
        self._app, self._form = app, form
        self._fields = Entries(_LONGEST_VALUE)
        self._scroll = Scroll("house-rules")
        #: The house rules from before the typing began, which hold while it makes no value.
        self._before: tuple[Clause, ...] | None = None
        #: What is wrong with what is being typed.
        self.fault: str | None = None

    def update(self) -> bool:
        left = self._fields.follow(self._app.input.focus)
        if left:
            self.end_typing()
        return left

    def end_typing(self) -> None:
        if self.fault:
            self._app.toast(self.fault)
        self._fields.end()
        self._before = self.fault = None

    def draw(self, canvas: Canvas, box: Box) -> None:
        pairs = list(zip_longest(*_columns()))
        rows = list(self._scroll.rows(canvas, box, pairs, _ROW))
        for side in 0, 1:  # so that Tab goes down each column
            for row, pair in rows:
                cell, line = row.columns(2, 16)[side], pair[side]
                if isinstance(line, Heading):
                    heading(canvas, line, cell.inset(6, 0).moved(0, 4))
                elif line:
                    self._draw_rule(canvas, cell.inset(0, 1), line)

    def _draw_rule(self, canvas: Canvas, box: Box, name: str) -> None:
        form, (kind, given) = self._form, known_rules()[name]
        is_set, cells = form.is_set(name), form.cells(name)
        if is_set:
            canvas.plate(box, theme.RAISED, theme.CARD_RADIUS)
        box = box.inset(6, 2)
        tip = partial(self._about, name)
        toggle, box = box.cut_right(_SWITCH * kind.optional)
        steppers = len(cells) == 1 or not kind.optional
        widths = [_width(cell, len(cells), steppers) for cell in cells]
        gap = 12 if steppers else 4
        values, box = box.cut_right(sum(widths) + gap * max(0, len(cells) - 1))
        undo, label = box.cut_right((_STEPPER + 10) * is_set)
        canvas.add(Control(f"about:{name}", label, tip=tip, focusable=False))
        text = rule_label(name)
        if "fuel" in given:
            token(canvas, given["fuel"], (label.x + 9, label.cy), 18)
            text, label = fuel_name(given["fuel"]), label.cut_left(26)[1]
        _draw_label(canvas, label, text, theme.MONEY if is_set else theme.TEXT)
        if kind.optional:
            flip = Control(f"rule:{name}", toggle, partial(self._do, form.switch, name), tip)
            switch(canvas, flip, "", form.rule(name) is not None)
        for at, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            place, values = values.cut_left(width, gap)
            self._draw_cell(canvas, place, name, at, cell, steppers)
        if is_set:
            reset = partial(self._do, form.reset, name)
            place = Box.around(undo.center, _STEPPER, _STEPPER)
            control = Control(f"reset:{name}", place, reset, self._usually(name))
            icon_button(canvas, control, "arrow-counter-clockwise")

    def _draw_cell(
        self, canvas: Canvas, box: Box, name: str, at: int, cell: Cell, steppers: bool
    ) -> None:
        def step(by: float) -> None:
            self._do(self._form.step, name, at, int(by))

        def write(typed: str) -> None:
            if cell.span and typed in ("+", "-"):
                step(1 if typed == "+" else -1)
            else:
                self._fields.write(field, change, typed)

        field, change = f"value:{name}:{at}", partial(self._type, name, at)
        if steppers and cell.span:
            for icon, x, by in ("minus", box.x, -1), ("plus", box.right - _STEPPER, 1):
                place = Box(x, box.cy - _STEPPER / 2, _STEPPER, _STEPPER)
                control = Control(f"{icon}:{name}:{at}", place, partial(step, by), focusable=False)
                if int(cell.text) + by not in cell.span:
                    control.off = _range(cell.span)
                icon_button(canvas, control, icon)
            box = box.inset(_STEPPER + 1, 0)
        control = Control(field, box, tip=partial(self._about, name, cell), write=write, wheel=step)
        wrong = self.fault and self._app.input.focus == field
        color = theme.ALERT if wrong else theme.TEXT
        self._fields.draw(canvas, control, cell.text, change, color=color, align=CENTER)

    def _type(self, name: str, at: int, text: str) -> None:
        form = self._form
        form.house = self._before = form.house if self._before is None else self._before
        span = form.cells(name)[at].span
        try:
            form.set_cell(name, at, text)
            self.fault = None
        except BadInput as fault:
            is_one_of_several = span and len(form.cells(name)) > 1
            remedy = _range(span) if span and is_one_of_several else say(fault.messages[0])
            self.fault = f"{rule_label(name)}: {remedy}"

    def _do(self, change: Callable[..., None], *choice: object) -> None:
        self.end_typing()
        try:
            change(*choice)
        except BadInput as fault:
            self._app.toast(say(fault.messages[0]))

    def _about(self, name: str, cell: Cell | None = None) -> list[str]:
        kind, given = known_rules()[name]
        rule = self._form.rule(name) or self._form.usual(name)
        try:
            lines = [say((rule or kind(**given)).describe())]
        except TypeError:  # it has no default
            lines = [rule_label(name)]
        lines += [self._usually(name)] * self._form.is_set(name)
        return [*lines, _range(cell.span)] if cell and cell.span else lines

    def _usually(self, name: str) -> str:
        value = value_of(self._form.usual(name))
        if isinstance(value, bool):
            return _("Usually on.") if value else _("Usually off.")
        return _("Usually {value}.").format(value=as_text(value).replace(",", "/"))


def _groups() -> list[list[str]]:
    """Each heading with its rules. A rule that is there for each fuel has a heading of its own."""
    groups: dict[str, list[str]] = {}
    for name in sorted(offered(), key=lambda name: _TOPICS.index(_topic(name))):
        kind, given = known_rules()[name]
        title = say(kind.label) if kind.label and "fuel" in given else topic_name(_topic(name))
        groups.setdefault(title, []).append(name)
    return [[Heading(title), *names] for title, names in groups.items()]


def _topic(name: str) -> Topic:
    topic = known_rules()[name].kind.topic
    return topic if topic in _TOPICS else "overview"


def _columns() -> tuple[list[str], list[str]]:
    groups = _groups()
    splits = (([*chain(*groups[:n])], [*chain(*groups[n:])]) for n in range(len(groups)))
    return min(splits, key=lambda columns: max(map(len, columns)))


def _width(cell: Cell, of: int, steppers: bool) -> float:
    if cell.span is None:
        return _TEXT
    return (_WIDE_NUMBER if of == 1 else _NUMBER) + 2 * _STEPPER * steppers


def _range(span: range) -> str:
    return _("From {least} to {most}.").format(least=span[0], most=span[-1])


def _draw_label(canvas: Canvas, box: Box, text: str, color: str) -> None:
    """On two lines, where one is too short."""
    if canvas.measure(text, theme.PROSE) <= box.w * 1.1 and canvas.fits(text, theme.PROSE, box.w):
        canvas.text(text, (box.x, box.cy), theme.PROSE, color, width=box.w)
        return
    lines = canvas.wrap(text, theme.BODY._replace(fixed=True), box.w)
    for i, line in enumerate(lines):
        y = box.cy + 14 * (i - (len(lines) - 1) / 2)
        canvas.text(line, (box.x, y), theme.BODY._replace(fixed=True), color, width=box.w)
