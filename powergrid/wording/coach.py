"""What the coach says in a first game."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

from powergrid.message import Message
from powergrid.rules import Ask, Table
from powergrid.rules.area import Site
from powergrid.rules.special.blackout import Blackout
from powergrid.rules.special.discount import Discount
from powergrid.rules.special.order_after_auction import OrderAfterAuction
from powergrid.rules.special.other_card import OtherCard
from powergrid.wording.language import say, translated
from powergrid.wording.phrases import Phrase, phrase

Part = Literal["status", "player", "players", "plants", "fuel", "board", "decision"]


class Page(NamedTuple):
    heading: Message
    words: Message
    #: The part of the screen that it is about.
    part: Part

    @property
    def title(self) -> str:
        return say(self.heading)

    @property
    def text(self) -> Phrase:
        figures: dict[str, Any] = self.words.values
        return phrase(translated(self.words.template), **figures)


def page(part: Part, title: str, text: str, /, **figures: int) -> Page:
    """The title and the text must be literals, as the catalogues are extracted from the source."""
    return Page(Message.of(title, {}), Message.of(text, figures), part)


def topics(table: Table) -> list[str]:
    """Those that suit a decision. Later rounds have their own, as more is possible in them."""
    names: list[str] = ["end"] if table.most_cities >= table.rules.end_cities - 3 else []
    if table.round > 1:
        names.append("order")
    if table.ask is Ask.BUILD and table.cities[table.seat]:
        return [*names, "links"]
    return names if table.ask is Ask.AUCTION and table.round > 1 else [*names, table.ask]


def talk(name: str, table: Table) -> list[Page]:
    """As it is in the game for beginners, but where a rule in force makes that false."""
    pages = _usual_talk(name, table)
    for number, text in _corrections(table).get(name, {}).items():
        pages[number] = pages[number]._replace(words=text)
    return pages


def _corrections(table: Table) -> dict[str, dict[int, Message]]:
    """By topic and page."""
    rules, sites = table.rules, table.area.sites
    found: dict[str, dict[int, Message]] = defaultdict(dict)
    if rules.find(Discount) or rules.for_sale[0] >= rules.shown or rules.hooks.for_sale:
        found["welcome"][3] = Message(
            "A plant’s foot shows the fuel that it burns each round and, in the house, how many "
            "cities it powers. Point at one for its price."
        )
    if rules.token_turns or rules.find(OtherCard):
        found[Ask.BUY][1] = Message(
            "A plant without fuel powers nothing. A good purchase is chosen for you, so the amber "
            "button will do."
        )
    if rules.last_step > 1 or rules.second_network or set(sites) != {Site(rules.house_prices)}:
        found[Ask.BUILD][0] = Message(
            "Click a city that shows a price. Choose one from which its neighbours are cheap to "
            "reach, as you will pay for that later. Then press the amber button."
        )
    if rules.find(OrderAfterAuction):
        found["order"][0] = Message(
            "After the auction the players are put in a new order, most cities first. Being "
            "behind helps: the last buys fuel and builds first."
        )
    if rules.find(Blackout):
        found[Ask.POWER][0] = Message(
            "Plants that run burn their fuel, and you are paid for each of your cities that they "
            "light, less a fine in a blackout. The best choice is made for you."
        )
    if rules.link_cap is not None or table.area.island or any(site.toll for site in sites):
        found["links"][0] = Message(
            "Each city now shows its full price: the house and the way there. Gold ones you can "
            "afford. Click as many as your plants can power, and then the amber button."
        )
    return found


def _usual_talk(name: str, table: Table) -> list[Page]:
    rules = table.rules
    return {
        "welcome": [
            page(
                "status",
                "Welcome",
                "You run a power company. Each round you buy a plant, buy its fuel and "
                "add cities, and then you are paid for the cities that you light. "
                "Whenever you are unsure, the light bulb above the map gives a hint.",
            ),
            page(
                "status",
                "How to win",
                "The game ends when someone has {n} cities, and whoever can then power "
                "the most wins. This track shows how many cities everyone has.",
                n=rules.end_cities,
            ),
            page(
                "player",
                "Your company",
                "This panel is yours. The house counts your cities, the bolt is how many "
                "your plants can power, and the coin is your money: {n} Elektro.",
                n=rules.start_money,
            ),
            page(
                "plants",
                "Plants",
                "A plant’s number is its lowest price. Its foot shows the fuel that it "
                "burns each round and, in the house, how many cities it powers. The top "
                "row is for sale.",
            ),
        ],
        Ask.PLACE: [
            page(
                "board",
                "The Trust",
                "A neutral company takes up room between the two of you. Click a marked "
                "city for one of its houses, and then the amber button.",
            ),
        ],
        Ask.AUCTION: [
            page(
                "plants",
                "Offer a plant",
                "Click a plant in the top row, and then the amber button. The others may "
                "outbid you. Everyone needs a plant now. The dark band on a card shows "
                "what one run’s fuel costs today: little is a good start.",
            ),
        ],
        Ask.BID: [
            page(
                "decision",
                "Bidding",
                "A plant is up for auction. The amber button raises the bid; “Drop out” "
                "leaves this auction only. The figures above the buttons show what you "
                "would have left: keep enough for fuel and cities.",
            ),
        ],
        Ask.BUY: [
            page(
                "fuel",
                "The fuel market",
                "Fuel is sold cheapest first, so it gets dearer with every purchase. The "
                "last in turn order buys first.",
            ),
            page(
                "decision",
                "Buy fuel",
                "A plant without fuel powers nothing. What you need this round is chosen "
                "for you, so the amber button will do. A plant can store fuel for two "
                "runs, which pays when it is cheap.",
            ),
        ],
        Ask.BUILD: [
            page(
                "board",
                "Your first city",
                "Click any empty city: it costs {n}, and in this game nobody else may "
                "then build there. Choose one with cheap links to its neighbours, as you "
                "will pay for those later. Then press the amber button.",
                n=rules.house_prices[0],
            ),
        ],
        Ask.POWER: [
            page(
                "decision",
                "Light your cities",
                "Plants that run burn their fuel, and you are paid for each of your "
                "cities that they light: 22 for one, 33 for two, 44 for three. The best "
                "choice is made for you, so press the amber button.",
            ),
        ],
        "order": [
            page(
                "players",
                "A new round",
                "The players are now in a new order, most cities first. Being behind "
                "helps: the last buys fuel and builds first.",
            ),
            page(
                "plants",
                "More power",
                "From now on you may pass. But more cities need more power, so buy a "
                "plant when the bolt in your panel is no higher than your cities. If you "
                "are unsure, the light bulb gives a hint.",
            ),
        ],
        "links": [
            page(
                "board",
                "A growing network",
                "Each city now shows its full price: the house and the links from your "
                "network. Gold ones you can afford. Click as many as your plants can "
                "power, and then the amber button.",
            ),
        ],
        Ask.SCRAP: [
            page(
                "decision",
                "One plant too many",
                "You may own {n} plants, so an older one must go. The weakest is chosen "
                "for you; the amber button scraps it.",
                n=rules.plant_limit,
            ),
        ],
        "end": [
            page(
                "status",
                "The end is near",
                "The game ends after the building phase in which someone has {n} cities. "
                "Only cities that you can power count, so have the plants, and buy the "
                "fuel.",
                n=rules.end_cities,
            ),
        ],
    }[name]
