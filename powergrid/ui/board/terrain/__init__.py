"""Land, water, regions and links, painted once for each view of a map."""
