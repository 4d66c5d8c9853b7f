"""What a careful eye would object to on a screen."""

import pygame

from powergrid.ui.kit.geometry import Box

#: These lie on a larger control, and do what it does or more.
_PARTS = ("owned:", "bids:", "mark:")


def faults(ui):
    """Text that is cut or lies on other text, and controls that are off the screen."""
    # A lit cost is drawn exactly over the plain one.
    labels = list({(label.text, tuple(label.rect)): label for label in ui.app.labels()}.values())
    found = [f"cut: {label.text!r}" for label in labels if label.cut]
    rects = [label.rect for label in labels]
    for i, label in enumerate(labels):
        for j in label.rect.collidelistall(rects[i + 1 :]):
            found.append(f"overlap: {label.text!r} and {labels[i + 1 + j].text!r}")
    w, h = ui.app.surface.size
    window = Box(0, 0, w / ui.app.scale, h / ui.app.scale).inset(-0.5)
    found += [f"off screen: {c.id}" for c in ui.app.input.controls if not window.contains(c.box)]
    return found


def covered(ui):
    """Controls that cannot be clicked in their middle, as another lies over them."""
    state = ui.app.input
    pressable = [c for c in state.controls if c.act and c.box.w and c.id != "board"]
    others = ((c.id, state.at(c.box.center).id) for c in pressable)
    return [f"{a} is under {b}" for a, b in others if a != b and not b.startswith(_PARTS)]


def is_fresh(ui):
    """Whether the picture, put together from kept parts, is what drawing it anew gives."""
    kept = pygame.image.tobytes(ui.app.surface, "RGB")
    ui.app.repaint()
    ui.app.draw()
    return kept == pygame.image.tobytes(ui.app.surface, "RGB")
