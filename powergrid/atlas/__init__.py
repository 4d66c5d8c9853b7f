"""Makes boards of real places. `drafts` has one chosen by `choosing`, and drawn by `drawing`.

Nothing is imported here, as shapely and the atlas are slow to load and a game needs neither.
"""
