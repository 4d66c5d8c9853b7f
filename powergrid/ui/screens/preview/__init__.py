"""The parts of the map preview."""
