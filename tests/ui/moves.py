"""Making any given move with the mouse alone, or with the keyboard alone."""

from powergrid.bots import decide
from powergrid.rules import FUELS, Bid, Build, Buy, Offer, Pass, Place, Power, Scrap
from powergrid.ui.kit.dialog import Question


def bot_move(table, level="normal"):
    return decide(level, table, seed=7).action


def play_until(match, done, choose=bot_move):
    """Without the window."""
    while not done(match.table):
        assert not match.table.over, "the game ended first"
        match.submit(choose(match.table))
    return match


def draft_by_mouse(ui, action):
    prompt = ui.prompt
    if isinstance(action, Buy | Build) and not ui.control("quiet").off:
        ui.click("quiet")
    match action:
        case Offer(plant, bid):
            ui.click(f"plant:{plant}")
            if not prompt.unopposed:
                ui.click(*["bid:more"] * (bid - prompt.amount))
        case Bid(bid):
            ui.click(*["bid:more"] * (bid - prompt.amount))
        case Scrap(plant, returned):
            ui.click(f"scrap:{plant}")
            ui.click(*["mix:oil"] * (prompt.scrap.returned.coal - returned.coal))
        case Buy(fuel):
            ui.click(*(f"fuel:{kind.key}:more" for kind in FUELS for _ in range(fuel[kind])))
        case Build(cities, second):
            for city in cities:
                if city == second and not prompt.turn.basket.seeking:
                    ui.click("second")
                ui.click(f"city:{city}")
        case Place(city):
            ui.click(f"city:{city}")
        case Power(plants, fuel):
            running = set(prompt.firing.plants)
            ui.click(
                *(f"run:{plant}" for plant in [*running - set(plants), *set(plants) - running])
            )
            more = fuel.coal - prompt.firing.fuel.coal
            ui.click(*["mix:coal" if more > 0 else "mix:oil"] * abs(more))


def by_mouse(ui, action):
    draft_by_mouse(ui, action)
    ui.click("quiet" if action == ui.prompt.quiet().action else "main")
    if isinstance(ui.scene, Question):
        ui.click("main")


def tab_to(ui, name):
    stops = [control.id for control in ui.app.input.controls if control.takes_focus]
    here = stops.index(ui.app.input.focus) if ui.app.input.focus in stops else -1
    ahead = stops.index(name) - here
    keys = ["tab" if ahead > 0 else "shift+tab"] * abs(ahead)
    ui.press(*keys)
    assert ui.app.input.focus == name


def by_keyboard(ui, action):
    prompt, table = ui.prompt, ui.table
    plants = table.plants[table.seat]
    if isinstance(action, Buy | Build) and not ui.control("quiet").off:
        ui.press("backspace")
    match action:
        case Offer(plant, bid):
            ui.press(*"n" * (table.offer.index(plant) + 1), *str(bid))
        case Bid(bid):
            ui.press(*str(bid))
        case Scrap(plant, returned):
            ui.press(str([p for p in plants if p != table.auction.plant].index(plant) + 1))
            ui.press(*"-" * (prompt.scrap.returned.coal - returned.coal))
        case Buy(fuel):
            ui.press(*(str(kind + 1) for kind in FUELS for _ in range(fuel[kind])))
        case Build(cities, second):
            for city in cities:
                if city == second and not prompt.turn.basket.seeking:
                    ui.press("s")
                tab_to(ui, f"city:{city}")
                ui.press("space")
        case Place(city):
            tab_to(ui, f"city:{city}")
            ui.press("space")
        case Power(chosen, fuel):
            running = set(prompt.firing.plants)
            ui.press(
                *(
                    str(plants.index(p) + 1)
                    for p in [*running - set(chosen), *set(chosen) - running]
                )
            )
            more = fuel.coal - prompt.firing.fuel.coal
            ui.press(*("+" if more > 0 else "-") * abs(more))
    ui.press("p" if isinstance(action, Pass) else "enter")
    if isinstance(ui.scene, Question):
        ui.press("tab", "enter")
