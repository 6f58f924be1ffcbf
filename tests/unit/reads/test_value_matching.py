import pytest

from erp_wall.reads.domain.value_matching import ValueMatcher

MATCHER = ValueMatcher(["DE89 3704 0044", "A+", "-", "北京市朝阳区"])


@pytest.mark.parametrize("text", ["de8937040044", "Pay DE89-3704-0044 today", "a+", "寄往北京市朝阳区1号"])
def test_value_matches_despite_case_and_punctuation(text):
    assert MATCHER.matches_substring(text)


@pytest.mark.parametrize("text", ["DE89 3704", "A hammer", "-", ""])
def test_partial_or_short_value_does_not_match(text):
    assert not MATCHER.matches_substring(text)
