"""What sets a game apart from its edition, in brief."""

from typing import get_args

from powergrid.message import Message
from powergrid.rules import Phase, Rules
from powergrid.rules.catalogue import Sentence, differences
from powergrid.rules.declaration import Topic
from powergrid.rules.special.slots import OpenSlots, Slots
from powergrid.rules.special.trust import Trust
from powergrid.wording.language import _, pgettext
from powergrid.wording.terms import phase_name

#: More sentences than these about cities' slots are summed up in one.
_MOST_SLOT_LINES = 3


def headlines(rules: Rules) -> list[Sentence]:
    """House rules first, and then by phase. Minor ones only if there is nothing else to say."""
    found = _unusual(rules)
    slots = [line for line in found if line.kind in (Slots, OpenSlots) and not line.house]
    if len(slots) > _MOST_SLOT_LINES:
        text = Message("Many cities have house prices and places of their own: point at them.")
        found[found.index(slots[0])] = slots[0]._replace(text=text)
    else:
        slots = []
    return [line for line in found if _is_major(line) and line not in slots] or found


def is_abridged(rules: Rules) -> bool:
    """Whether minor differences are left out of the headlines."""
    return needs_briefing(rules) and not all(map(_is_major, _unusual(rules)))


def needs_briefing(rules: Rules) -> bool:
    """Whether there is something that must be read before the first move."""
    return any(map(_is_major, _unusual(rules)))


def badges(rules: Rules, serious: bool) -> list[str]:
    """A word or two for each way in which the game is not the plain one."""
    found, words = _unusual(rules), []
    if any(line.house for line in found):
        words.append(_("House rules"))
    elif found:
        words.append(_("Special rules"))
    return words + [_("Serious game")] * serious


def serious_note() -> str:
    return _("No hints and no rewinds. A move can be undone only while nothing has followed it.")


def topic_name(topic: Topic) -> str:
    names = {
        "overview": _("The game"),
        "building": pgettext("chapter", "Building"),
        "steps": _("The Steps"),
        "over": _("The end"),
    }
    return names.get(topic) or phase_name(Phase(topic))


def _is_major(line: Sentence) -> bool:
    return line.house or not line.minor


def _unusual(rules: Rules) -> list[Sentence]:
    """The Trust belongs to its edition, but few who know that edition have met it."""
    found = differences(rules)
    if (trust := rules.find(Trust)) and all(line.text != trust.describe() for line in found):
        found.insert(0, Sentence(trust.describe(), trust.topic))
    return sorted(found, key=lambda line: (not line.house, get_args(Topic).index(line.topic)))
