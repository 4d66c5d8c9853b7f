"""Makes boards of real places. `draft` chooses a board and draws it; `drawing` draws a given one.

Nothing is imported here, as shapely and the atlas are slow to load and a game needs neither.
"""
