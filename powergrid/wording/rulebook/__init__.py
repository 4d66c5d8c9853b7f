"""The rules in our own words, with the numbers of the game in hand.

A special rule has its own sentence. Where it would make a usual paragraph false, that gives way.
"""

from typing import NamedTuple

from powergrid.rules import Rules
from powergrid.rules.catalogue import differences, mechanisms
from powergrid.rules.declaration import Topic
from powergrid.rules.special.fuel_numbers import Refill, StartFuel
from powergrid.wording.differences import topic_name
from powergrid.wording.language import _, say
from powergrid.wording.phrases import Phrase, as_phrase, phrase, strong
from powergrid.wording.rulebook import tables
from powergrid.wording.rulebook.tables import Grid
from powergrid.wording.rulebook.text import paragraphs


class Chapter(NamedTuple):
    key: str
    title: str
    #: What the board or the house changes.
    differences: list[Phrase]
    paragraphs: list[Phrase]
    tables: list[Grid]
    #: The board's minor changes, unless a table has them.
    details: list[Phrase]


def chapters(rules: Rules) -> list[Chapter]:
    """A phase's chapter has the phase as its key."""
    topics: dict[Topic, list[Grid]] = {
        "overview": tables.numbers(rules),
        "auction": [],
        "fuel": tables.refills(rules),
        "building": tables.houses(rules),
        "bureaucracy": tables.incomes(rules),
        "steps": [],
        "over": [],
    }
    if rules.last_step == 1:
        del topics["steps"]
    book = {
        topic: Chapter(topic, topic_name(topic), [], paragraphs(rules, topic), grids, [])
        for topic, grids in topics.items()
    }
    changed = {line.text for line in differences(rules)}
    for line in sorted(mechanisms(rules), key=lambda line: not line.house):
        chapter, words = book.get(line.topic, book["overview"]), as_phrase(say(line.text))
        if line.house:
            words = phrase("{mark} {rule}", mark=strong(_("House rule:")), rule=words)
        if line.text not in changed:
            chapter.paragraphs.append(words)
        elif line.house or not line.minor:
            chapter.differences.append(words)
        elif not issubclass(line.kind, StartFuel | Refill):
            chapter.details.append(words)
    return list(book.values())
