"""A small bot that speaks the protocol of bots.md, on any board. It never raises a bid."""

import json
import sys


def fuelled(plants, stock):
    """The plants that this fuel can run, largest first, and what they burn. Hybrids take oil."""
    run, burnt = [], {}
    for card in sorted((cards[plant] for plant in plants), key=lambda card: -card["powers"]):
        kind, n = card["kind"].replace("hybrid", "oil"), card["burns"]
        if n <= stock.get(kind, 0) - burnt.get(kind, 0):
            run.append(card["number"])
            burnt.update({kind: burnt.get(kind, 0) + n} if n else {})
    return run, burnt


def purchase(plants, held, options, money):
    """Fuel for one run of each plant from the first market, as far as it and the money last."""
    basket = {}
    for kind, needed in fuelled(plants, dict.fromkeys(held, 99))[1].items():
        for price in options["prices"][0][kind][: max(0, needed - held[kind])]:
            if price <= money and not (basket and options["one_token"]):
                basket[kind], money = basket.get(kind, 0) + 1, money - price
    return basket


def answer(ask, table, seat, options):
    plants, money, held = table["plants"][seat], table["money"][seat], table["fuel"][seat]
    if ask == "auction":
        allowed = [p for p in table["offer"] if p not in options["barred"] and p <= money]
        good = [
            p for p in allowed if max(plants, default=0) < p <= money - 20 and cards[p]["powers"]
        ]
        if choice := good[-1:] or (allowed[:1] if table["round"] == 1 else []):
            return {"do": "auction", "plant": choice[0], "bid": choice[0]}
    if ask == "scrap":
        old = next(plant for plant in plants if cards[plant]["powers"])
        kind = cards[old]["kind"].replace("hybrid", "oil")
        lost = min(held.get(kind, 0), cards[old].get("stores", 2 * cards[old]["burns"]))
        return {"do": "scrap", "plant": old, "return": {kind: lost} if lost else {}}
    if ask == "buy":
        return {"do": "buy", "fuel": purchase(plants, held, options, money)}
    if ask == "build":  # a price is for one more house, so it builds one at a time
        price, city = min(((n, city) for city, n in options["prices"].items()), default=(0, None))
        return {"do": "build", "cities": [city] if city and price <= money else []}
    if ask == "power":
        run, burnt = fuelled(plants, held)
        return {"do": "power", "plants": run, "fuel": burnt}
    if ask == "place":
        return {"do": "place", "city": options["cities"][0]}
    return {"do": "pass"}


for line in sys.stdin.buffer:
    message = json.loads(line)
    if message["ask"] == "start":
        cards = {card["number"]: card for card in message["plants"]}
    elif message["ask"] != "end":
        reply = answer(message["ask"], message["table"], message["seat"], message["options"])
        print(json.dumps(reply), flush=True)
