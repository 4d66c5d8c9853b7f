"""Three heuristic players of different styles, to measure the bots against.

They share no code with the bots and are tuned against `normal` only, as a black box. A result
against them says something only while no bot is tuned on them or models them.
"""

from tests.bots.opponents.hoarder import Hoarder
from tests.bots.opponents.plant_lover import PlantLover
from tests.bots.opponents.rusher import Rusher

OPPONENTS = (Rusher, Hoarder, PlantLover)

__all__ = ["OPPONENTS", "Hoarder", "PlantLover", "Rusher"]
