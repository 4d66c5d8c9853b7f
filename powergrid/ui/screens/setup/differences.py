"""What the board and the house change in the edition."""

from functools import partial

from powergrid.rules import Rules
from powergrid.rules.catalogue import differences, known_rules
from powergrid.rules.feasibility import idle_house_rules, why_unplayable
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Notice
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import chip
from powergrid.ui.kit.widgets.frames import heading
from powergrid.ui.kit.widgets.prose import abridged
from powergrid.ui.shell import Shell
from powergrid.wording.house_rules import in_plain_words, rule_label
from powergrid.wording.language import _, say
from powergrid.wording.phrases import Span, joined, strong
from powergrid.wording.terms import edition_name


def title(rules: Rules) -> str:
    return _("Different from {edition}").format(edition=edition_name(rules.name))


def of_the_house(rules: Rules) -> list[str]:
    """Also those that only take a rule of the board back."""
    texts = []
    for clause in (clause for clause in rules.clauses if clause in rules.house):
        text = clause.rule.describe() if clause.rule else known_rules()[clause.name].kind.absence
        off = _("Switched off: {rule}.").format(rule=rule_label(clause.name))
        texts.append(say(text) if text else off)
    return texts


def of_the_board(rules: Rules) -> list[str]:
    """Those that only change a figure come last."""
    sentences = sorted(differences(rules), key=lambda sentence: sentence.minor)
    return [say(sentence.text) for sentence in sentences if not sentence.house]


def refusal(rules: Rules) -> str | None:
    why = why_unplayable(rules)
    text = _("These house rules cannot be played. {why}")
    return text.format(why=say(in_plain_words(why))) if why else None


def without_effect(rules: Rules) -> list[str]:
    return [say(in_plain_words(message)) for message in idle_house_rules(rules)]


def draw_summary(canvas: Canvas, box: Box, app: Shell, rules: Rules) -> None:
    """As much as fits, the house's rules first and in bold; a button lists them all."""
    idle, house, board = without_effect(rules), of_the_house(rules), of_the_board(rules)
    if not house and not board:
        return
    head, box = box.cut_top(24, 2)
    words = joined(" ", [(span,) for span in (*map(strong, idle + house), *map(Span, board))])
    if refused := refusal(rules):
        abridged(canvas, refused, box, color=theme.ALERT)
    elif not abridged(canvas, words, box):
        more, head = head.cut_right(120, 8)
        lines = [*idle, *(_("House rule: {rule}").format(rule=rule) for rule in house), *board]
        notice = Notice(app, title(rules), "\n".join(f"• {line}" for line in lines))
        label = _("List all {n}").format(n=len(house + board))
        chip(canvas, Control("differences", more.inset(0, 1), partial(app.push, notice)), label)
    heading(canvas, title(rules), head)
