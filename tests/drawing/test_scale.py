from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts_widget.drawing.scale import Scale, axis, error_bar, percent, signed


@pytest.mark.parametrize(
    ("value", "text"),
    [(1.26, "+1.3"), (-10, "−10.0"), (-0.04, "0.0"), (-inf, "−∞"), (nan, "?"), (3e300, "+3e+300")],
)
def test_points_carry_their_sign(value, text):
    assert signed(value) == text


def test_only_a_certainty_is_shown_as_one():
    chances = (0, 1e-9, 0.374, 0.999, 1)
    assert [*map(percent, chances)] == ["0%", "<1%", "37%", ">99%", "100%"]
    assert [percent(chance, 1) for chance in chances[1:4]] == ["<0.1%", "37.4%", "99.9%"]


@given(st.lists(st.floats(-30, 30), min_size=1), st.sampled_from([3, 4]))
def test_a_scale_holds_its_values_and_has_a_few_distinct_ticks(values, ticks):
    scale = Scale.covering(values, ticks)
    assert all(0 < scale.share(value) < 1 for value in values)
    assert 2 <= len({*map(scale.label, scale.ticks)}) == len(scale.ticks) <= 6


@given(st.lists(st.floats()), st.floats(), st.floats())
def test_any_numbers_can_be_drawn(values, mean, error):
    scale = Scale.covering(values)
    drawn = f"{error_bar(scale, mean, error)}{axis(scale)}"
    assert "nan" not in drawn and "inf" not in drawn
