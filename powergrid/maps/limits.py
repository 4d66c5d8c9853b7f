"""How large a map may be. Each limit is far above any real map, and is listed in the manual."""

FILE_MEGABYTES = 16
#: XML tags, or JSON objects, in one file.
ELEMENTS = 500_000
NESTING = 32
OBJECTS = 50_000
POINTS = 200_000
#: Templates, tilesets and images that one map refers to.
FILES = 1000
#: A pack, both as it is and unpacked, and the files in it.
PACK_MEGABYTES = 100
PACK_FILES = 2000
#: In one of Tiled's classes; the rest are not read.
MEMBERS = 100
COORDINATE = 1_000_000
CITIES = 2000
REGIONS = 500
LINKS = 10_000
COST = 9999
#: Characters in a name or title, and in a text object.
NAME = 200
TEXT = 2000
IMAGE_MEGABYTES = 64
#: In all the images of a map together.
IMAGE_PIXELS = 50_000_000
#: In all the tile layers of a map together.
TILES = 1_000_000
