"""Lengths of time."""

from powergrid.wording.language import _


def on_a_clock(seconds: float) -> str:
    """Such as 0:07, 12:30 or 1:02:03."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def roughly(seconds: float) -> str:
    if seconds < 60:
        return _("{n} s").format(n=int(seconds))
    hours, minutes = divmod(round(seconds / 60), 60)
    return (_("{h} h {n} min") if hours else _("{n} min")).format(h=hours, n=minutes)
