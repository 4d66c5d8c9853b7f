import pytest

from powergrid.atlas import city_list
from powergrid.message import BadInput

CLEAN = """name,lat,lon,region
Lyon,45.75,4.85,east
Besançon,47.25,6.02,east
Dijon,47.32,5.04,east
Nice,43.7,7.27,east
Brest,48.39,-4.49,west
Nantes,47.22,-1.55,west
Rennes,48.11,-1.67,west
Pau,43.3,-0.37,west
"""
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "cities.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return city_list.read(path)[0]

    return read


def test_a_clean_list_gives_its_cities(read):
    brest = read(CLEAN)[4]
    assert (brest.name, brest.region, brest.at) == ("Brest", "west", (-4.49, 48.39))


@pytest.mark.parametrize(
    "content",
    [
        SEMICOLONS,
        f"sep=;\n{SEMICOLONS}".replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        "My cities, 2nd try;;;\n;;;\n" + SEMICOLONS.replace("Dijon", ";;;\n\nDijon"),
        CLEAN.replace("name,lat,lon,region", " City ,LATITUDE,Longitude (°),Region,notes"),
        CLEAN.replace("45.75,4.85", '"45,75", "4,85"').replace("-4.49", "−4.49"),
        CLEAN.replace("45.75", "45°45'N").replace("-1.55", "1.55° W"),
        CLEAN.replace("Besançon", "BESANÇON ").replace("4.85,east", "4.85,EAST"),
    ],
    ids=range(9),
)
def test_a_list_as_people_save_it_is_the_same_list(content, read):
    assert read(content) == read(CLEAN)


def test_a_missing_position_is_that_of_the_namesake_near_the_rest(read):
    names = ["Houston", "Dallas", "Austin", "Waco", "Lubbock", "Laredo", "Odessa", "Paris, TX"]
    cities = {city.name: city.at for city in read("\n".join(["name", *names]))}
    assert cities["Odessa"] == pytest.approx((-102.4, 31.8), abs=0.1)
    assert cities["Paris"] == pytest.approx((-95.6, 33.7), abs=0.1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("45.75,4.85", "45,75,4,85", "Line 2: it has more cells than the header"),
        ("45.75", "4575", 'Line 2: lat must be degrees from -90 to 90, not "4575"'),
        ("45.75", "nan", "Line 2: lat must be"),
        ("45.75", "", "Line 2: give Lyon both"),
        ("Nice", "LYON", "Line 5: Lyon is on line 2 too"),
        ("7.27,east", "7.27,", "Line 5: Nice has no region"),
        ("Nice,43.7,7.27", "Marseile,,", "no town “Marseile”.*nearest names are: Marseille"),
        ("name,", "what,", "No column is headed “name”"),
        ("lon,", "Latitude,", "Two columns are headed “lat”"),
        ("Pau,43.3,-0.37,west", "", "from 8 to 140 cities, and this has 7"),
        ("name", "PK\3\4", "workbook"),
    ],
)
def test_a_doubtful_list_is_refused_with_the_cause(old, new, cause, read):
    with pytest.raises(BadInput, match=cause):
        read(CLEAN.replace(old, new))
