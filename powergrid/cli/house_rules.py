"""`--set NAME=VALUE`, for the commands that start games."""

import argparse

from powergrid.cli import warn
from powergrid.message import BadInput
from powergrid.notation.rules import read_house_rules
from powergrid.rules import Clause, Rules
from powergrid.rules.feasibility import idle_house_rules
from powergrid.text import excerpt


def add_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        dest="house_rules",
        metavar="NAME=VALUE",
        help="a house rule, spelt as a map's property, such as start_money=60; may be repeated",
    )


def read(args: argparse.Namespace) -> tuple[Clause, ...]:
    for text in args.house_rules:
        if "=" not in text:
            raise BadInput("--set takes NAME=VALUE, not “{text}”.", text=excerpt(text, 60))
    return read_house_rules(text.split("=", 1) for text in args.house_rules)


def warn_of_idle(rules: Rules) -> None:
    for message in idle_house_rules(rules):
        warn(message)
