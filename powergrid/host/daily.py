"""The deal of the day. It follows from the date alone, so everyone everywhere has the same."""

from datetime import UTC, date, datetime
from typing import NamedTuple

#: One a day, and round again. Changing this would give two versions different deals.
_MAPS = (
    *("germany", "italy", "korea", "benelux", "brazil", "usa-recharged", "spain-portugal"),
    *("japan", "central-europe", "quebec", "russia", "usa", "northern-europe", "india"),
    *("france", "australia", "germany-recharged", "uk-ireland", "china", "baden-wuerttemberg"),
    *("south-africa", "benelux-2006", "middle-east"),
)
_RECHARGED = ("germany-recharged", "usa-recharged")
#: From Monday on.
_LEVELS = ("normal", "normal", "hard", "hard", "hard", "expert", "expert")
_OPPONENTS = 3


class DailyDeal(NamedTuple):
    day: date

    @classmethod
    def today(cls) -> "DailyDeal":
        """The day turns at the same moment all over the world."""
        return cls(datetime.now(UTC).date())

    @property
    def map(self) -> str:
        return _MAPS[self.day.toordinal() % len(_MAPS)]

    @property
    def edition(self) -> str:
        return "recharged" if self.map in _RECHARGED else "classic"

    @property
    def seed(self) -> int:
        return int(f"{self.day:%Y%m%d}")

    @property
    def level(self) -> str:
        return _LEVELS[self.day.weekday()]

    @property
    def bots(self) -> tuple[str | None, ...]:
        """By seat. The person has the first."""
        return None, *[self.level] * _OPPONENTS
