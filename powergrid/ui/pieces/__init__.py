"""The game's cards, tokens and houses, as they are drawn."""
