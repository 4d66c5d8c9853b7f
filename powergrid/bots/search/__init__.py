"""Looking ahead: each move is played on to the next round, which a network then judges."""
