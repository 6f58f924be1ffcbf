import unicodedata

import wcwidth
from hypothesis import given
from hypothesis import strategies as st

from erp_wall.terminal.screen import MODEL_PREFIX, WALL_PREFIX, format_lines

FRAGMENTS = st.sampled_from(
    [WALL_PREFIX, "\x1b[1A", "\r", "\n", "\t", " " * 70, "账" * 45, "\u202e", "\x85", "x" * 90]
)


@given(st.lists(FRAGMENTS | st.text()).map("".join), st.integers(20, 120))
def test_text_cannot_forge_prefix_or_control_terminal(text, columns):
    for line in format_lines(MODEL_PREFIX, text, columns):
        assert line.startswith(MODEL_PREFIX) and "┃" not in line
        assert wcwidth.width(line) <= columns
        assert not {unicodedata.category(char) for char in line} & {"Cc", "Cf", "Zl", "Zp", "Cs"}


def test_format_lines_keeps_newlines_and_indentation():
    assert list(format_lines("| ", "Total: 4,500\n\n  - 账单 *a*", 80)) == [
        "| Total: 4,500",
        "| ",
        "|   - 账单 *a*",
    ]
