"""Measuring, fitting and rendering text, always at its final size in device pixels."""

import re
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Font, Surface

from powergrid.folders import ASSETS
from powergrid.ui.kit.paint.cache import cached
from powergrid.ui.kit.theme import TextStyle
from powergrid.wording.phrases import Phrase, Span

CAP_HEIGHT = 0.7
_WORD_SPACE = 0.26
_LETTER_SPACE = 0.08
_LARGER = 1.25
_LARGER_UP_TO = 16
#: Text that does not fit shrinks to this share of its size, then turns condensed.
_SHRINK = 0.9
_SMALLEST = 11
#: Barlow has these letters; anything else is set in Inter, which has Greek and Cyrillic.
_BARLOW = re.compile("[ -~\xa0-ēĖ-īĮ-ıĴ-ķĹ-ľŁ-ňŌ-ōŐ-žȘ-ț–—‘’‚“”„•…−€]*")
#: Hinting joins the i to its dot at these sizes, so they are drawn larger and scaled down.
_BADLY_HINTED = {("Medium", 13), ("SemiBold", 19), ("Bold", 12), ("Bold", 13)}


class Face(NamedTuple):
    px: int
    weight: str
    condensed: bool
    caps: bool

    def bold(self, bold: bool) -> "Face":
        return Face(self.px, "Bold", self.condensed, self.caps) if bold else self


@lru_cache(maxsize=1024)
def face_of(style: TextStyle, scale: float, larger: bool) -> Face:
    grows = larger and not style.fixed and style.size <= _LARGER_UP_TO
    px = max(1, int(style.size * (_LARGER if grows else 1) * scale + 0.55))
    return Face(px, style.weight, style.condensed, style.caps)


@lru_cache(maxsize=8192)
def measure(text: str, face: Face) -> int:
    return round(sum(advance for _, advance in _pieces(text, face)))


@lru_cache(maxsize=4096)
def measure_phrase(words: Phrase, face: Face) -> int:
    return sum(measure(span.text, face.bold(span.bold)) for span in words)


@cached(megabytes=3)
def render(text: str, face: Face, color: str) -> Surface:
    """The baseline lies `ascent(face)` below the top."""
    surface = Surface((measure(text, face) + face.px // 4 + 1, face.px * 3 // 2), pygame.SRCALPHA)
    x = 0.0
    for piece, advance in _pieces(text, face):
        if piece:
            _draw_piece(surface, round(x), piece, face, color)
        x += advance
    return surface


def ascent(face: Face) -> int:
    return face.px * 11 // 10


@lru_cache(maxsize=2048)
def fit(
    words: Phrase, style: TextStyle, scale: float, larger: bool, width: int
) -> tuple[Phrase, Face, bool]:
    """The words and face that fit the width, and whether the words had to be cut."""
    wanted = face_of(style, scale, larger)
    least = min(style.size, max(_SMALLEST, style.size * _SHRINK))
    floor = int(least * scale + 0.55)
    last = min(floor, int(max(_SMALLEST, style.size * 0.7) * scale + 0.55))
    for condensed, smallest in (style.condensed, floor), (True, last):
        for px in range(wanted.px, smallest - 1, -1):
            face = Face(px, wanted.weight, condensed, wanted.caps)
            if measure_phrase(words, face) <= width:
                return words, face, False
    return _elided(words, face, width), face, True


@lru_cache(maxsize=1024)
def wrap(words: Phrase, face: Face, width: int) -> tuple[Phrase, ...]:
    """Lines no wider than `width`. A word that is wider by itself is broken."""
    lines: list[Phrase] = []
    line: Phrase = ()
    for word in _words(words, face, width):
        if line and measure_phrase(_trimmed(_merged(line + word)), face) > width:
            lines.append(_trimmed(line))
            line = ()
        line = _merged(line + word)
    return (*lines, _trimmed(line))


def _words(words: Phrase, face: Face, width: int) -> list[Phrase]:
    """The parts between which a line may break, each with its trailing space."""
    found: list[Phrase] = [()]
    for span in words:
        for text in re.findall(r"[^ ]* |[^ ]+", span.text):
            while len(text) > 1 and measure(text.rstrip(), face.bold(span.bold)) > width:
                head = text[: max(1, width // face.px)]
                found += [(span._replace(text=head),), ()]
                text = text[len(head) :]
            found[-1] += (span._replace(text=text),)
            if text.endswith(" "):
                found.append(())
    return [word for word in found if word]


def _merged(words: Phrase) -> Phrase:
    spans: list[Span] = []
    for span in words:
        if spans and spans[-1][1:] == span[1:]:
            spans[-1] = span._replace(text=spans[-1].text + span.text)
        else:
            spans.append(span)
    return tuple(spans)


def _trimmed(line: Phrase) -> Phrase:
    return (*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())) if line else line


def _elided(words: Phrase, face: Face, width: int) -> Phrase:
    spans = [span._replace(text=span.text[: max(1, width)]) for span in words]
    while spans:
        *kept, last = spans
        cut = (*kept, last._replace(text=last.text.rstrip() + "…"))
        if measure_phrase(cut, face) <= width:
            return cut
        spans = [*kept, last._replace(text=last.text[:-1])] if len(last.text) > 1 else kept
    return ()


def _pieces(text: str, face: Face) -> list[tuple[str, float]]:
    """Words, digits and spaced capitals, with their advances. A space is an empty piece.

    Digits are set one by one, as kerning runs a small 11 together into a 1.
    """
    if not text.isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    parts = list(text.upper()) if face.caps else re.findall(r"[ 0-9]|[^ 0-9]+", text)
    extra = face.px * _LETTER_SPACE if face.caps else 0
    space = face.px * _WORD_SPACE * (0.85 if face.condensed else 1) + extra
    widths = [0 if part == " " else _width(part, face) for part in parts]
    return [(part, w + extra) if w else ("", space) for part, w in zip(parts, widths, strict=True)]


@lru_cache(maxsize=8192)
def _width(piece: str, face: Face) -> int:
    font, times = _font_for(piece, face)
    return -(-font.size(piece)[0] // times)


def _draw_piece(surface: Surface, x: int, piece: str, face: Face, color: str) -> None:
    font, times = _font_for(piece, face)
    glyphs, top = font.render(piece, True, color), ascent(face) * times - font.get_ascent()
    if times == 1:
        surface.blit(glyphs, (x, top))
        return
    size = _width(piece, face), surface.height
    large = Surface((size[0] * times, size[1] * times), pygame.SRCALPHA)
    large.fill((*pygame.Color(color)[:3], 0))
    large.blit(glyphs, (0, top), special_flags=pygame.BLEND_RGBA_MAX)
    surface.blit(pygame.transform.smoothscale(large, size), (x, 0))


def _font_for(text: str, face: Face) -> tuple[Font, int]:
    """The font, and how many times too large it is."""
    if _BARLOW.fullmatch(text):
        times = (
            4
            if (face.weight, face.px) in _BADLY_HINTED and not face.caps and not text.isdigit()
            else 1
        )
        return _font(
            f"Barlow{'Condensed' if face.condensed else ''}-{face.weight}", face.px * times
        ), times
    px = max(1, round(face.px * (0.8 if face.condensed else 0.92)))
    return _font("Inter-Bold" if face.weight == "Bold" else "Inter-Medium", px), 1


@lru_cache(maxsize=96)
def _font(name: str, px: int) -> Font:
    pygame.font.init()
    return Font(ASSETS / "fonts" / f"{name}.ttf", px)
