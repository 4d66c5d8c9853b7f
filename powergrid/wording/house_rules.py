"""House rules by the names that set-up gives them."""

from copy import copy

from powergrid.message import Message
from powergrid.rules.catalogue import known_rules
from powergrid.wording.language import _, say
from powergrid.wording.terms import fuel_name


def rule_label(name: str) -> str:
    kind, given = known_rules()[name]
    label = say(kind.label) if kind.label else name
    return f"{label} ({fuel_name(given['fuel'])})" if "fuel" in given else label


def in_plain_words(message: Message) -> Message:
    """A complaint that quotes a rule's property, with the rule's label in its place."""
    name = str(message.values.get("name")).strip('"')
    if name in known_rules():
        label = _("“{name}”").format(name=rule_label(name))
        values = {
            key: v.strip('"') if isinstance(v, str) else v for key, v in message.values.items()
        }
        message = copy(message)
        message.values = values | {"name": label}
    return message
