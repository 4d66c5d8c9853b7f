"""A few quiet sounds. Having no audio device is no error."""

import pygame

from powergrid.folders import ASSETS


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.Sound] | None = None

    def open(self) -> None:
        """Opening the device is slow, and keeps a thread busy, so it waits for a game."""
        if self._sounds is not None:
            return
        self._sounds = {}
        try:
            pygame.mixer.init(frequency=22050, channels=1, buffer=1024)
            files = (ASSETS / "sounds").glob("*.wav")
            self._sounds = {file.stem: pygame.Sound(file) for file in files}
        except (pygame.error, NotImplementedError):
            pass

    def play(self, name: str, volume: float) -> None:
        if volume <= 0:
            return
        self.open()
        if self._sounds:
            self._sounds[name].set_volume(volume)
            self._sounds[name].play()
