"""Drawing in design pixels, at any scale, with everything costly cached."""
