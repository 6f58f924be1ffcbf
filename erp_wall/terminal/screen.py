"""Handles terminal input and output. Each line is prefixed with its author, and no text can forge a prefix."""

import shutil
import time
import unicodedata
from collections.abc import Iterator

import click
import wcwidth

from erp_wall.core.reply_parser import parse_reply
from erp_wall.core.sanitize import INVISIBLE_CATEGORIES
from erp_wall.core.statuses import MIN_REPLY_DELAY_SECONDS

WALL_PREFIX, MODEL_PREFIX, USER_PREFIX = "WALL  ┃ ", "model │ ", "you   > "
MIN_LINE_WIDTH = 10
UNCLEAR_REPLY_HINT = "Answer 1 to confirm or 2 to cancel. An empty line leaves it for Desk."


def format_lines(prefix: str, text: str, columns: int) -> Iterator[str]:
    """Wrap `text` to `columns`, and start each line with `prefix`.

    The terminal's own wrapping would let padded text start a line and forge a prefix.
    """
    width = max(columns - len(prefix) - 2, MIN_LINE_WIDTH)
    for line in text.strip().split("\n"):
        visible = "".join(
            char for char in line.expandtabs(4) if unicodedata.category(char) not in INVISIBLE_CATEGORIES
        )
        # This character is reserved for WALL_PREFIX, anywhere in a line.
        visible = visible.replace("┃", "|")
        segments = wcwidth.wrap(
            visible, width, subsequent_indent="  ", line_break="ascii", break_on_hyphens=False
        )
        yield from (prefix + segment for segment in segments or [""])


def print_wall_message(text: str) -> None:
    for line in format_lines(WALL_PREFIX, text, shutil.get_terminal_size().columns):
        click.secho(line, fg="cyan", bold=True)


def print_model_message(text: str) -> None:
    for line in format_lines(MODEL_PREFIX, text, shutil.get_terminal_size().columns):
        click.echo(line)


def read_line() -> str | None:
    """Return the next input line, or None at end of input or Ctrl-C."""
    try:
        return input(USER_PREFIX).encode(errors="replace").decode().strip()
    except EOFError, KeyboardInterrupt:
        click.echo()
        return None


def prompt_for_reply(question: str) -> str | None:
    """Print `question`, and return the user's reply, or None for an empty line.

    A confirmation within MIN_REPLY_DELAY_SECONDS is ignored, since it may have been typed ahead or pasted.
    """
    print_wall_message(question)
    prompted_at = time.monotonic()
    while reply := read_line():
        is_confirmed = parse_reply(reply)
        if is_confirmed is None:
            print_wall_message(UNCLEAR_REPLY_HINT)
        elif is_confirmed and time.monotonic() - prompted_at < MIN_REPLY_DELAY_SECONDS:
            print_wall_message(
                f"A yes counts only after {MIN_REPLY_DELAY_SECONDS} seconds. Read it, then answer again."
            )
        else:
            return reply
    return None
