"""What sets a game apart from its edition, in brief."""

from typing import get_args

from powergrid.rules import Phase, Rules
from powergrid.rules.catalogue import Sentence, differences
from powergrid.rules.declaration import Topic
from powergrid.rules.special.trust import Trust
from powergrid.wording.language import _, pgettext
from powergrid.wording.terms import phase_name


def headlines(rules: Rules) -> list[Sentence]:
    """House rules first, and then by phase. Minor ones only if there is nothing else to say."""
    found = _unusual(rules)
    return [line for line in found if line.house or not line.minor] or found


def is_abridged(rules: Rules) -> bool:
    return len(headlines(rules)) < len(_unusual(rules))


def needs_briefing(rules: Rules) -> bool:
    """Whether there is something that must be read before the first move."""
    return any(line.house or not line.minor for line in _unusual(rules))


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


def _unusual(rules: Rules) -> list[Sentence]:
    """The Trust belongs to its edition, but few who know that edition have met it."""
    found = differences(rules)
    if (trust := rules.find(Trust)) and all(line.text != trust.describe() for line in found):
        found.insert(0, Sentence(trust.describe(), trust.topic))
    return sorted(found, key=lambda line: (not line.house, get_args(Topic).index(line.topic)))
