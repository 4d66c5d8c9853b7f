"""Computer players. They are given the table, and so never see the pile or the removed plants."""

from powergrid.bots.levels import LEVELS, Decision, check_spec, decide

__all__ = ["LEVELS", "Decision", "check_spec", "decide"]
