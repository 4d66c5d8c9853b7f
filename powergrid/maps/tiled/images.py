"""The images that a map refers to: found, measured and tried."""

import zlib
from pathlib import Path
from xml.etree.ElementTree import Element

from powergrid.files import about
from powergrid.maps import limits, values
from powergrid.maps.layout import Stamp
from powergrid.maps.report import Report
from powergrid.maps.tiled.archive import read_file
from powergrid.maps.tiled.decoding import decode_image, image_size, left_out_of
from powergrid.maps.tiled.references import follow
from powergrid.message import BadInput, Message

#: The lengths and checksums of images that were whole. The preview reads a map at every save.
_sound: set[tuple[int, int]] = set()


class Images:
    """The images of one map, which share one limit."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self._sizes: dict[Path, tuple[int, int]] = {}
        self._faults: dict[tuple[str, Path], Message] = {}
        self._pixels = 0

    def stamp(self, image: Element, folder: Path) -> Stamp:
        """The whole of an `<image>`, at its own size."""
        source = image.get("source")
        if not source:
            raise BadInput("its image is not a file of its own.")
        if (source, folder) in self._faults:
            raise BadInput(self._faults[source, folder])
        try:
            path = follow(source, folder, self.report)
            width, height = self._sizes.get(path) or self._measure(path)
        except BadInput as error:
            self._faults[source, folder] = about(Path(values.tidy(source)), error.messages[0])
            raise BadInput(self._faults[source, folder]) from None
        return Stamp(
            source=str(path.absolute()),
            crop=(0, 0, width, height),
            at=(0.0, 0.0),
            across=(width, 0.0),
            down=(0.0, height),
            key=values.color(image.get("trans")),
        )

    def _measure(self, path: Path) -> tuple[int, int]:
        data = read_file(path, limits.IMAGE_MEGABYTES)
        width, height = image_size(data)
        if self._pixels + width * height > limits.IMAGE_PIXELS:
            raise BadInput(
                "it is {width} by {height}, and the limit for a map is {n} million pixels.",
                width=width,
                height=height,
                n=limits.IMAGE_PIXELS // 10**6,
            )
        self._pixels += width * height
        if (checksum := (len(data), zlib.crc32(data))) not in _sound:
            decode_image(data)
            _sound.add(checksum)
        if kinds := left_out_of(data):
            self.report.warn(
                "Parts of {file} are not drawn: {kinds}. Turn them into paths, or export a PNG.",
                file=values.quoted(path.name),
                kinds=values.listed(kinds),
            )
        self._sizes[path] = width, height
        return width, height
