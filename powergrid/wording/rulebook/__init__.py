"""The rules in our own words, with the numbers of the game in hand.

A special rule has its own sentence. Where it would make a usual paragraph false, that gives way.
"""

from typing import NamedTuple

from powergrid.rules import Rules
from powergrid.rules.catalogue import differences, mechanisms
from powergrid.rules.declaration import Topic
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
        topic: Chapter(topic, topic_name(topic), [], paragraphs(rules, topic), grids)
        for topic, grids in topics.items()
    }
    changed = {line.text for line in differences(rules)}
    for line in sorted(mechanisms(rules), key=lambda line: (not line.house, line.minor)):
        chapter, words = book.get(line.topic, book["overview"]), as_phrase(say(line.text))
        if line.house:
            words = phrase("{mark} {rule}", mark=strong(_("House rule:")), rule=words)
        (chapter.differences if line.text in changed else chapter.paragraphs).append(words)
    return list(book.values())
