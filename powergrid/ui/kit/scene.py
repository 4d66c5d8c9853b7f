"""A screen, or a dialog over one."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING

from powergrid.ui.kit.paint.canvas import Canvas

if TYPE_CHECKING:
    from powergrid.ui.kit.app import App


class Scene(ABC):
    """Only the top scene gets input and time. Most input goes to the controls that `draw` adds."""

    #: The scene below shows through, and is dimmed.
    overlay = False
    dims = True
    #: The control that has the focus at first.
    first_focus: str | None = None

    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw the present state, and change none of it."""

    def key(self, name: str) -> bool:
        """Handle a key before the controls see it; return whether it was used."""
        return False

    def drag(self, start: tuple[float, float], by: tuple[float, float]) -> bool:
        """The pointer moved with a button down since `start`; return whether that was used."""
        return False

    def drop(self, path: Path) -> bool:
        """A file was dropped on the window; return whether it was used."""
        return False

    def update(self, seconds: float) -> bool:
        """Let time pass; return whether the picture changed."""
        return False

    def update_below(self, seconds: float) -> None:  # noqa: B027
        """Called in place of `update` while other scenes lie over this one."""

    def resume(self) -> None:  # noqa: B027
        """Called when the scene above has been closed."""

    def close(self) -> None:  # noqa: B027
        """Called once, when the scene leaves the stack."""
