"""The decision sheet: one prompt for each decision, holding its half-made choice."""
