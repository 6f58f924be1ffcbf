"""Runs the interactive chat loop."""

import click

from erp_wall.core.sanitize import quote_text
from erp_wall.terminal import screen
from erp_wall.terminal.conversation import Conversation, Turn
from erp_wall.terminal.host import Host, WallError
from erp_wall.terminal.model import Model
from erp_wall.terminal.receipts import format_receipts


def run_chat(host: Host, model: Model, images: bool) -> None:
    try:
        conversation = Conversation(model, host, images)
    except WallError as error:
        screen.print_wall_message(f"The wall's tools did not load, so the chat does not start.\n{error}")
        raise click.exceptions.Exit(1) from None
    screen.print_wall_message(
        f"Connected, with {len(conversation.tools)} tools. Only lines that start like this one are the wall's.\n"
        "/new starts afresh, and /quit leaves."
    )
    while (text := screen.read_line()) not in (None, "/quit"):
        if text == "/new":
            conversation.clear_history()
        elif text:
            _print_turn(conversation.say(text))


def _print_turn(turn: Turn) -> None:
    if turn.answer:
        screen.print_model_message(turn.answer)
    for line in format_receipts(turn):
        screen.print_wall_message(line)
    if turn.failure or not turn.answer:
        screen.print_wall_message(
            f"Incomplete answer: {quote_text(turn.failure or 'The model said nothing.', 500)}"
        )
