"""What a reason can say."""

from enum import Enum, auto

from msgspec import Struct

from powergrid.rules import Action


class Why(Enum):
    """Beside each stands what its figures count. Prices are those of the moment."""

    # What the position leaves no choice about.
    NO_PERMIT = auto()
    NO_MONEY_TO_BID = auto()
    NO_CITY_IN_REACH = auto()

    # Capacity.
    MORE_CAPACITY = auto()  # the cities that its plants can power
    NO_GAIN = auto()  # the same, which the other move's plant would not raise
    SPARE_CAPACITY = auto()  # the same; and for `other`, the cities owned
    MORE_FUELLED = auto()  # the cities that its fuel is enough for
    TOWARDS_A_RUN = auto()  # the tokens still missing to run all of its plants
    MORE_POWERED = auto()  # the cities that it can fuel and pay for in this round

    # Money.
    KEEPS_MONEY = auto()  # the Elektro left
    TOO_DEAR = auto()  # the Elektro saved; and for `other`, the capacity forgone
    ENOUGH_FUEL = auto()  # the cities that its fuel is enough for; and for `other`, the saving
    SAME_FOR_LESS = auto()  # the Elektro paid
    WOULD_STAY_DARK = auto()  # the Elektro saved
    CHEAPER_TO_RUN = auto()  # the price of the fuel for one run of all its plants
    AS_GOOD_ON_SALE = auto()  # that plant; and for `other`, its lowest bid
    MINE_EARNS = auto()  # what its mines export in a round
    EARNS_MORE = auto()  # this round's income
    SAVES_FUEL = auto()  # the price of the fuel burnt or given back
    STOCK_UP = auto()  # the tokens of `fuel` that all plants burn; and for `other`, the refill

    # Turn order, and room to grow.
    BUILDS_EARLIER = auto()  # its turn to build in the next round, as things stand
    ROOM_TO_GROW = auto()  # the price of its next three cities

    # Denial.
    DENIES_PLANT = auto()  # the highest bidder's capacity, without the plant and with it
    LEAVE_RIVAL_SHORT = auto()  # the cities that a rival can find fuel for
    DEARER_FUEL = auto()  # the price of a rival's fuel
    HEMS_RIVAL_IN = auto()  # the price of a rival's next three cities

    # The Steps and the end.
    START_STEP_2 = auto()
    HOLD_OFF_STEP_2 = auto()
    END_GAME = auto()  # the cities powered
    HOLD_OFF_END = auto()  # the cities that the other move would end the game with
    LAST_BUILD = auto()  # the cities powered at the end
    KEEP_FOR_TIE = auto()  # the Elektro left at the end


class Reason(Struct, frozen=True):
    """The move gives `n`, where the move `than` would give `other`."""

    why: Why
    n: int = 0
    other: int = 0
    than: Action | None = None
    #: The fuel or the rival's seat that it is about.
    about: int | None = None
