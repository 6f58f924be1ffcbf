import pytest

from erp_wall.selftest.domain.proportions import Proportion


@pytest.mark.parametrize(
    ("count", "total", "bounds"),
    [(0, 100, (0, 0.0370)), (50, 100, (0.4038, 0.5962)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_bounds_match_wilson_interval(count, total, bounds):
    assert Proportion(count, total).bounds == pytest.approx(bounds, abs=1e-4)
