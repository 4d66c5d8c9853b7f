"""Improves an opponent's numbers against `normal`, by evolution strategies, and saves them.

python -m tests.bots.opponents.tuning NAME GENERATIONS [--deals N] [--rate X] [--seed N]
"""

import argparse
import json
import math
from random import Random

import numpy as np

from powergrid.bots.levels import new_player
from powergrid.maps.catalogue import load_map
from powergrid.rules import Result
from tests.bots.opponents import OPPONENTS
from tests.bots.opponents.measuring import mean_traits, mover, play
from tests.bots.opponents.player import numbers_file, tuned

#: Left alone, all three would drift to one style. By trait: the mean to keep to, and the amount
#: by which it differs between games, negative where the mean must stay below.
STYLES = {
    "Rusher": {"cities_round_4": (4.65, 1), "tokens": (4.1, -1), "place": (2.45, -0.6)},
    "Hoarder": {"tokens": (5.7, 1), "place": (2.65, 0.6), "cash": (38, 15)},
    "PlantLover": {"capacity_round_5": (9.0, 2), "plant_money": (172, 35)},
}
#: How many of the four seats the opponent takes, deal after deal. Playing alone too keeps it
#: from habits that pay only among its own kind.
SEATS = (3, 1, 3, 3, 1)
#: The most that a trait may count for, beside the reward.
MOST_PRESSURE = 0.2


def reward(result: Result, seats: list[int]) -> float:
    """Mostly the margin over the best `normal`, which says more about a game than the win does."""
    scores = [p + min(m, 120) / 150 for p, m in zip(result.powered, result.money, strict=True)]
    rival = max(score for seat, score in enumerate(scores) if seat not in seats)
    margins = [math.tanh((scores[seat] - rival) / 2.5) for seat in seats]
    return 0.6 * max(margins) + 0.4 * sum(margins) / len(seats) + 0.3 * (result.ranking[0] in seats)


class Tuner:
    """The numbers as one vector, in units of their steps."""

    def __init__(self, style: type, seed: int) -> None:
        self.style, self.specs = style, tuned()[style.__name__]
        knots = [(spec, value) for spec in self.specs.values() for value in spec["values"]]
        self.steps = np.array([spec["step"] for spec, _ in knots])
        self.low, self.high = np.array([spec["bounds"] for spec, _ in knots]).T / self.steps
        self.centre = np.array([value for _, value in knots]) / self.steps
        self.goals = STYLES[style.__name__]
        self.pressure = dict.fromkeys(self.goals, MOST_PRESSURE / 2)
        self.boards = [load_map(name).board for name in ("germany", "usa")]
        self.deals, self.noise = Random(seed), np.random.default_rng(seed)

    def curves(self, vector: np.ndarray) -> dict[str, list[float]]:
        values = iter((vector.clip(self.low, self.high) * self.steps).tolist())
        return {name: [next(values) for _ in spec["values"]] for name, spec in self.specs.items()}

    def generation(self, deals: int, rate: float) -> str:
        """Plays each deal twice, with opposite nudges, and moves towards those that did better."""
        slope, samples, rewards = np.zeros_like(self.centre), [], []
        for number in range(deals):
            seats = self.deals.sample(range(4), SEATS[number % len(SEATS)])
            board, seed = self.boards[number % 2], self.deals.randrange(10**6, 10**9)
            nudge = self.noise.standard_normal(len(slope))
            for signed in (nudge, -nudge):
                curves = self.curves(self.centre + signed)
                movers = [
                    mover(self.style(curves))
                    if seat in seats
                    else new_player("normal", "standard", seed, seat).move
                    for seat in range(4)
                ]
                result, traits = play(board, movers, seed)
                samples.append(mean_traits([traits[seat] for seat in seats]))
                rewards.append(reward(result, seats))
                slope += (rewards[-1] + self._style_bonus(samples[-1])) * signed
        self.centre = (self.centre + rate * slope / len(samples)).clip(self.low, self.high)
        means = mean_traits(samples)
        self._adjust_pressure(means)
        shown = [f"{name} {means[name]:.2f} ({self.pressure[name]:.2f})" for name in self.goals]
        return f"reward {np.mean(rewards):.3f}, " + ", ".join(shown)

    def _style_bonus(self, traits: dict[str, float]) -> float:
        return sum(self.pressure[t] * traits[t] / unit for t, (_, unit) in self.goals.items())

    def _adjust_pressure(self, means: dict[str, float]) -> None:
        for trait, (goal, unit) in self.goals.items():
            missed = (goal - means[trait]) / unit
            self.pressure[trait] = min(MOST_PRESSURE, max(0, self.pressure[trait] + 0.02 * missed))


def save(name: str, curves: dict[str, list[float]]) -> None:
    """Rounds each number to well within its step, and writes it on a line of its own."""
    everyone = json.loads(numbers_file().read_text(encoding="utf-8"))
    for number, spec in everyone[name].items():
        digits = 1 - math.floor(math.log10(spec["step"]))
        spec["values"] = [round(value, digits) for value in curves[number]]
    blocks = [
        f'  "{style}": {{\n'
        + ",\n".join(f'    "{number}": {json.dumps(spec)}' for number, spec in specs.items())
        + "\n  }"
        for style, specs in everyone.items()
    ]
    numbers_file().write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


def main() -> None:
    styles = {style.__name__: style for style in OPPONENTS}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", choices=styles)
    parser.add_argument("generations", type=int)
    parser.add_argument("--deals", type=int, default=200, help="in each generation")
    parser.add_argument("--rate", type=float, default=6.0, help="at first; it falls to a third")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    tuner = Tuner(styles[args.name], args.seed)
    for done in range(args.generations):
        rate = args.rate * (1 - 2 / 3 * done / args.generations)
        print(done + 1, tuner.generation(args.deals, rate), flush=True)
    save(args.name, tuner.curves(tuner.centre))


if __name__ == "__main__":
    main()
