"""A small bot that speaks the protocol of bots.md. It never raises a bid or stores fuel."""

import json
import sys


def fuelled(plants, stock, money=1e9):
    """The plants that this fuel can run, largest first, and what they burn. Hybrids take oil."""
    run, burnt = [], {}
    for card in [cards[plant] for plant in reversed(plants)]:
        kind, n = card["kind"].replace("hybrid", "oil"), card["burns"]
        left = stock.get(kind, 0) - burnt.get(kind, 0)
        price = sum(numbers["fuel_prices"][kind][left - n : left]) if n else 0
        if n <= left and price <= money:
            run, money = [*run, card["number"]], money - price
            burnt.update({kind: burnt.get(kind, 0) + n} if n else {})
    return run, burnt


def nearest(table, own):
    """The price and name of the cheapest free city."""
    links = dict.fromkeys(own or game["cities"], 0)
    for a, b, cost in game["links"] * 10:
        links[a] = min(links.get(a, 1e9), links.get(b, 1e9) + cost)
        links[b] = min(links.get(b, 1e9), links[a] + cost)
    houses = {city: sum(city in built for built in table["cities"]) for city in game["cities"]}
    free = [c for c, n in houses.items() if n < (table["step"] if own else 1) and c not in own]
    return min([(1e9, "")] + [(links[c] + numbers["house_prices"][houses[c]], c) for c in free])


def answer(ask, table, seat):
    plants, money, own = table["plants"][seat], table["money"][seat], table["cities"][seat]
    best = table["offer"][-1] if table["offer"] else 0
    if ask == "auction" and best + 20 <= money and best > max(plants, default=0):
        return {"do": "auction", "plant": best, "bid": best}
    if ask == "scrap":
        return {"do": "scrap", "plant": plants[0]}
    if ask == "buy":
        return {"do": "buy", "fuel": fuelled(plants, table["fuel_market"], money)[1]}
    if ask == "build":
        new = []
        while (
            len(own + new) < numbers["end_cities"]
            and (site := nearest(table, own + new))[0] <= money
        ):
            money, new = money - site[0], [*new, site[1]]
        return {"do": "build", "cities": new}
    if ask == "power":
        run, burnt = fuelled(plants, table["fuel"][seat])
        return {"do": "power", "plants": run, "fuel": burnt}
    return {"do": "pass"}


for line in sys.stdin.buffer:
    message = json.loads(line)
    if message["ask"] == "start":
        game, numbers = message, message["numbers"]
        cards = {card["number"]: card for card in message["plants"]}
    elif message["ask"] != "end":
        print(json.dumps(answer(message["ask"], message["table"], message["seat"])), flush=True)
