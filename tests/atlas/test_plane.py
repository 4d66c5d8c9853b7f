import numpy as np
import pytest
import shapely

from powergrid.atlas import plane


def test_cells_are_sound_where_rounding_would_fold_a_corner():
    points = np.array(
        [
            (144.66666666666666, 533.0),
            (78.33333333333333, 503.3333333333333),
            (89.86303560583183, 499.8015645817168),
            (139.61303560583184, 522.0515645817168),
            (645.0, 488.77777777777777),
        ]
    )
    sheet = shapely.box(-60, -60, 1020, 652)
    cells = plane.cells(points, sheet)
    assert shapely.is_valid(cells).all()
    assert (shapely.union_all(cells) & sheet).area == pytest.approx(1080 * 712)
