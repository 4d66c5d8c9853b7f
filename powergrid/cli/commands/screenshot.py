"""Draw the real game screen of a save or record, with no display."""

import argparse
import re
from pathlib import Path

from powergrid import files
from powergrid.history.record import read_record
from powergrid.message import BadInput
from powergrid.wording.language import LANGUAGES

_WIDTHS, _HEIGHTS = range(320, 7681), range(180, 4321)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("file", type=Path, metavar="FILE")
    option("--at", type=int, metavar="N", help="after this many moves (default: all)")
    option("--size", type=_size, default=(1280, 720), metavar="WxH", help="default: 1280x720")
    option("--lang", type=str.lower, choices=list(LANGUAGES), default="en", help="default: en")
    option("-o", "--output", type=Path, required=True, metavar="OUT.png")


def run(args: argparse.Namespace) -> int:
    from powergrid.ui.screenshot import screenshot

    record = read_record(args.file)
    with files.naming(args.file):
        png = screenshot(record, args.at, args.size, args.lang)
    with files.writing(args.output):
        if args.output.exists() and args.output.samefile(args.file):
            raise BadInput("The picture would overwrite the game itself.")
        args.output.parent.mkdir(parents=True, exist_ok=True)
        args.output.write_bytes(png)
    return 0


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text.strip())
    if not found or int(found[1]) not in _WIDTHS or int(found[2]) not in _HEIGHTS:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a size from {_WIDTHS[0]}x{_HEIGHTS[0]} "
            f"to {_WIDTHS[-1]}x{_HEIGHTS[-1]}"
        )
    return int(found[1]), int(found[2])
