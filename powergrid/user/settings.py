"""The user's preferences. A broken file costs only its broken fields."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from powergrid import files
from powergrid.bots import LEVELS
from powergrid.history.schema import COLORS, Player, seated
from powergrid.jsontext import quote, typed
from powergrid.message import BadInput, Message
from powergrid.rules import EDITIONS
from powergrid.text import plain
from powergrid.user.documents import UserFile

FILE = UserFile("settings.json", {})


class Settings(Struct, frozen=True, kw_only=True):
    #: None follows the system.
    language: Annotated[str, Meta(pattern=r"^[a-z]{2,3}(_[A-Za-z]+)?\Z")] | None = None
    helps: bool = True
    auto_firing: bool = False
    hide_money: bool = False
    animations: bool = True
    bot_speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    volume: Annotated[int, Meta(ge=0, le=100)] = 50
    muted: bool = False
    larger_text: bool = False
    fullscreen: bool = False
    show_reasons: bool = True
    #: The seconds for a decision, after which a person is nudged; with 0 no clocks are shown.
    clock: Annotated[int, Meta(ge=0, le=3600)] = 0
    #: The last set-up.
    map: str = "germany"
    rules: str = "classic"
    seats: Annotated[tuple[Player, ...], Meta(max_length=COLORS)] = ()
    #: The seats that were for guests.
    guests: tuple[int, ...] = ()
    serious: bool = False
    house_rules: dict[str, Any] = msgspec.field(default_factory=dict)


def load_settings() -> tuple[Settings, Message | None]:
    """The settings, and what was wrong with their file. Never raises, and writes nothing."""
    fields, faults = _read()
    settings = _tidy(msgspec.convert(fields, Settings))
    if not faults:
        return settings, None
    return settings, Message(
        "{file}: {cause} The default is used for what could not be read.",
        file=FILE.path,
        cause=faults[0],
    )


def save_settings(settings: Settings) -> Message | None:
    """Returns a warning if that fails. A broken file is put aside; unknown fields are kept."""
    path, (old, faults) = FILE.path, _read()
    try:
        if faults and path.is_file():
            FILE.put_aside()
        FILE.write(old | msgspec.to_builtins(_tidy(settings)))
    except (OSError, UnicodeError) as error:
        return Message(
            "The settings cannot be saved in {file}: {why}.", file=path, why=files.reason(error)
        )
    return None


def _read() -> tuple[dict[str, Any], list[Message]]:
    """The fields that are good or unknown, and the faults of the others."""
    try:
        data = FILE.read()
    except BadInput as fault:
        return {}, [*fault.messages]
    faults: list[Message] = []
    for name in (name for name in Settings.__struct_fields__ if name in data):
        try:
            _check(typed({name: data[name]}, Settings))
        except BadInput as fault:
            faults += fault.messages
            del data[name]
    return data, faults


def _check(settings: Settings) -> None:
    if settings.rules not in EDITIONS:
        value = quote(settings.rules)
        raise BadInput("“{field}” cannot be {value}.", field="rules", value=value)


def _tidy(settings: Settings) -> Settings:
    """A program is never started from a file, so a normal bot is remembered in its seat."""
    seats = seated(len(settings.seats), settings.seats)
    safe = (p if p.bot is None or p.bot in LEVELS else replace(p, bot="normal") for p in seats)
    return replace(settings, seats=tuple(safe), map=plain(settings.map, None))
