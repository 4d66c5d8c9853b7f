"""Lessons and puzzles: set positions with a goal, and the judging of an attempt at one."""
