"""What the lessons say. Their figures are those of their positions, in `assets/lessons/`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from powergrid.message import Message
from powergrid.rules import Ask
from powergrid.wording.coach import Page, page
from powergrid.wording.language import _


class Script(NamedTuple):
    title: Message
    goal: Message
    #: What to take away from it.
    moral: Message
    #: By the learner's decision.
    pages: Mapping[Ask, Sequence[Page]]
    next_round: Mapping[Ask, Sequence[Page]] = {}


def lesson_heading(topic: str) -> tuple[str, str]:
    """A lesson's name, and what it teaches."""
    return {
        "order": (_("Turn order"), _("Why it pays to stay behind")),
        "plants": (_("What a plant is worth"), _("Count its fuel, and know when to stop bidding")),
        "fuel": (_("The fuel market"), _("Stock up, and buy a rival out")),
        "steps": (_("Steps 2 and 3"), _("Shared cities, and every plant for sale")),
        "end": (_("Timing the end"), _("When to wait, and when to strike")),
    }[topic]


#: By the name of a lesson's part.
SCRIPTS = {
    "order": Script(
        Message("Turn order"),
        Message("Add at least one city, and still be last in the next round’s order."),
        Message(
            "A second city would have earned 10 more. Instead you buy fuel and build "
            "before the others, and choose your plant with nobody left to outbid you. "
            "That is often worth more."
        ),
        {
            Ask.BUILD: [
                page(
                    "players",
                    "Last is best",
                    "The panels stand in turn order. The last player buys fuel first, while "
                    "it is cheap, and builds first, while there is room. You lead this round, "
                    "so you had to wait for both.",
                ),
                page(
                    "players",
                    "The next order",
                    "Most cities go first, and on a tie the highest plant. Both rivals now "
                    "have 5 cities and you have 3, but your plant 26 is higher than any of "
                    "theirs.",
                ),
                page(
                    "board",
                    "Your move",
                    "You can afford two cities, but that would be a tie at 5. Click just one, "
                    "such as Dresden, and then the amber button.",
                ),
            ],
            Ask.POWER: [
                page(
                    "decision",
                    "Watch the panels",
                    "Run your plants with the amber button. Then the next round begins, and "
                    "the order is set anew.",
                )
            ],
        },
    ),
    "worth": Script(
        Message("What a plant is worth"),
        Message(
            "Buy a plant and fuel, so that you could power 4 cities. Spend no more than 20 in all."
        ),
        Message(
            "You pay for a plant once, and for its fuel every round. Plant 15 costs 8 "
            "more than plant 7 and has earned that back at once. Look at how many "
            "cities each token lights."
        ),
        {
            Ask.AUCTION: [
                page(
                    "plants",
                    "Price and fuel",
                    "The cheapest plant is seldom a bargain. Plant 7 burns 3 oil to power 2 "
                    "cities. Plant 15 burns only 2 coal, and powers 3.",
                ),
                page(
                    "plants",
                    "Your move",
                    "You choose last, so nobody can outbid you. Click the plant that gives "
                    "the most for its fuel, and then the amber button.",
                ),
            ],
            Ask.BUY: [
                page(
                    "decision",
                    "Only what you need",
                    "You already hold 1 coal and 1 oil, and a plant may rest. Plants 15 and 9 "
                    "together power 4, so one more coal would do for them. Add fuel with the "
                    "plus buttons.",
                )
            ],
        },
    ),
    "bidding": Script(
        Message("When to stop bidding"),
        Message(
            "Buy a plant and fuel, so that you could power 5 cities. Spend no more than 50 in all."
        ),
        Message(
            "A plant is worth the price of the next best one, plus what it saves you "
            "over that. Set your limit before you bid. A rival who pays more has less "
            "for cities."
        ),
        {
            Ask.BID: [
                page(
                    "plants",
                    "The next best plant",
                    "Ampere wants plant 16. Plant 19 powers just as many cities, and would be "
                    "yours for 19 once Ampere has bought. But its fuel costs about 5 more "
                    "each round.",
                ),
                page(
                    "decision",
                    "Set a limit",
                    "Over two rounds, that makes plant 16 worth about 30 to you. Raise with "
                    "the amber button as far as that, and press “Drop out” once it would take "
                    "more.",
                ),
            ],
            Ask.AUCTION: [
                page(
                    "plants",
                    "Your move",
                    "Ampere has bought, and may not bid again in this round. Take plant 19 at "
                    "its lowest price.",
                )
            ],
            Ask.BUY: [
                page(
                    "decision",
                    "Only what you need",
                    "Buy one run’s fuel for your strongest plants, until they power 5 "
                    "together. Any other may rest.",
                )
            ],
        },
    ),
    "stock": Script(
        Message("Stocking up"),
        Message("Buy fuel for both plants and coal for a second run, and then add a city."),
        Message(
            "Stock up on what is cheap, above all when you buy first: it also raises "
            "the price for those who follow. But a city that you can power earns more "
            "than a full store saves."
        ),
        {
            Ask.BUY: [
                page(
                    "fuel",
                    "Prices move",
                    "Each token costs the number above its space, and the cheapest go first. "
                    "Coal is cheap now, and both rivals, who burn it too, buy after you. The "
                    "figures on the right come back each round.",
                ),
                page(
                    "decision",
                    "Your move",
                    "A plant stores twice what it burns. Take 6 coal for two runs, but only "
                    "the 3 oil that you need now: oil is dearer, and your next city costs 20.",
                ),
            ],
            Ask.BUILD: [
                page(
                    "board",
                    "Your move",
                    "Now click a city that you can afford, and then the amber button.",
                )
            ],
        },
    ),
    "shortage": Script(
        Message("Buying a rival out"),
        Message("Buy fuel for all your plants, and leave Volt too little coal to run plant 31."),
        Message(
            "The spare coal keeps for your next round, while Volt’s biggest plant "
            "stands still. It can happen to you too: when a fuel runs low and you buy "
            "late, have it in store."
        ),
        {
            Ask.BUY: [
                page(
                    "players",
                    "Who needs what",
                    "The dots under a plant are its empty store. Volt’s plant 31 burns 3 coal "
                    "and holds none, and Volt buys after you.",
                ),
                page(
                    "fuel",
                    "Your move",
                    "Only 9 coal are left. Your plants burn 5 and can store 10. Take so many "
                    "that no more than 2 remain.",
                ),
            ],
        },
    ),
    "step2": Script(
        Message("Into Step 2"),
        Message("Start Step 2 now. In the next round, build in a city that holds a rival’s house."),
        Message(
            "Step 2 opens the map for everyone, and those behind you in the order "
            "build first. Start it when you are hemmed in and have power to spare; "
            "hold it back when a rival needs it more."
        ),
        {
            Ask.BUILD: [
                page(
                    "status",
                    "Three Steps",
                    "In Step 1 a city holds one player, and the cheap places are running out. "
                    "Step 2 begins after the building phase in which someone reaches 7 "
                    "cities.",
                ),
                page(
                    "board",
                    "Your move",
                    "You have 6 cities and build last, so it is up to you. Click a seventh, "
                    "and then the amber button.",
                ),
            ],
        },
        {
            Ask.AUCTION: [
                page(
                    "decision",
                    "Power to grow",
                    "Your plants power only the 7 cities that you have, so an eighth needs "
                    "more. Offer a plant that powers 3, and scrap your weakest for it. Then "
                    "buy fuel, and keep the rest for building.",
                )
            ],
            Ask.BUILD: [
                page(
                    "board",
                    "A second house",
                    "Your rivals’ cities now show a price too. A second house costs 15 "
                    "instead of 10, but the way there may be much shorter. Build in one of "
                    "them.",
                )
            ],
        },
    ),
    "step3": Script(
        Message("In Step 3"),
        Message("Be able to power 15 of your cities in this round."),
        Message(
            "In Step 3 the best plants can be bought, and cities have room again. The "
            "game seldom lasts long after that, so buy for the number of cities with "
            "which you mean to finish."
        ),
        {
            Ask.AUCTION: [
                page(
                    "plants",
                    "No more future",
                    "Step 3 begins when its card comes up from the pile. From then on six "
                    "plants are on show, and every one of them is for sale.",
                ),
                page(
                    "player",
                    "Your move",
                    "Your plants power 13. You may own only three, so a new one replaces your "
                    "weakest, which powers 3. Buy one that powers 5.",
                ),
            ],
            Ask.SCRAP: [
                page("decision", "One plant too many", "Scrap plant 27, which powers the fewest.")
            ],
            Ask.BUY: [
                page(
                    "decision",
                    "Buy fuel",
                    "All three plants must run, so buy one run’s fuel for each.",
                )
            ],
            Ask.BUILD: [
                page(
                    "board",
                    "A third house",
                    "A city now holds three players, and the third house costs 20. Add two "
                    "cities, to make 15.",
                )
            ],
        },
    ),
    "patience": Script(
        Message("When to wait"),
        Message("Be able to power 14 of your cities, and do not hand anyone the win."),
        Message(
            "Ending the game is not winning it. Before you build the last city, count "
            "what each rival can power. The money that you kept can buy a stronger "
            "plant next round."
        ),
        {
            Ask.BUILD: [
                page(
                    "status",
                    "Within reach",
                    "The game ends when someone has 17 cities. You have 13, and the money for "
                    "4 more. But the winner is whoever can then power the most.",
                ),
                page(
                    "players",
                    "Count first",
                    "Your plants power 14. Ampere has 15 cities, and the plants and fuel for "
                    "all of them. So build only the one city that you can still power.",
                ),
            ],
        },
    ),
    "ending": Script(
        Message("When to strike"),
        Message("Win the game in this round."),
        Message(
            "A city that stays dark is worth building if it ends the game while you "
            "are ahead. One round later, Volt could have powered 17."
        ),
        {
            Ask.BUILD: [
                page(
                    "players",
                    "Count first",
                    "Both rivals have built, and neither can power more than 12 now. But Volt "
                    "has 170 Elektro and plants for 17 cities, and yours stop at 16.",
                ),
                page(
                    "board",
                    "Your move",
                    "Do not give Volt another round. Add 3 cities to reach 17, although you "
                    "cannot power the last of them.",
                ),
            ],
        },
    ),
}
