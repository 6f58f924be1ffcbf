"""`make docs`: writes docs/reference.md from the tool table, the refusal codes and the commands."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

import click

from sandbox import CHECKOUT

PAGE = CHECKOUT / "docs" / "reference.md"
INTRODUCTION = """# Tools, refusal codes and commands

`make docs` generates this page.

A tool's result is one JSON object in its first text block. It has a `verdict` (`released`, `rejected`,
`confirm_required`, `held` or `landed`) and a `receipt`, the name of its Audit Row. A rejection sets `isError`
and adds a `code`, a `message` that names the cause, and `next`: what to do instead. An agent is listed only
the tools it can use."""


def render_page() -> str:
    # Otherwise importing ERPNext opens log files, which takes a bench's directory.
    os.environ["FRAPPE_STREAM_LOGGING"] = "1"
    from erp_wall.commands import commands
    from erp_wall.core.verdicts import RefusalCode
    from erp_wall.mcp_server.tools import TOOLS

    parts = [INTRODUCTION, "## Tools"]
    for tool in TOOLS.values():
        arguments = _format_table(("Argument", "Type", ""), _iter_arguments(tool.schema))
        parts += [f"### `{tool.name}`", tool.description, arguments]
    refusals = ((f"`{name}`", code.meaning, code.next) for name, code in sorted(RefusalCode.registry.items()))
    parts += ["## Refusal codes", _format_table(("Code", "Meaning", "Usual `next`"), refusals)]
    parts += ["## Commands", "Each follows `bench --site SITE`, and lists its options with `--help`."]
    return (
        "\n\n".join([*parts, _format_table(("Command", "Does"), _iter_commands(commands[0], "wall"))]) + "\n"
    )


def _iter_arguments(schema: Any, prefix: str = "") -> Iterator[tuple[str, ...]]:
    for name, part in schema.get("properties", {}).items():
        required = ", required" if name in schema.get("required", ()) else ""
        yield f"`{prefix}{name}`", _format_type(part) + required, part.get("description", "")
        yield from _iter_arguments(part.get("items", part), f"{prefix}{name}{'[]' * ('items' in part)}.")


def _format_type(schema: Any) -> str:
    if "enum" in schema:
        return ", ".join(f"`{option}`" for option in schema["enum"])
    return " or ".join(map(_format_type, schema.get("anyOf", ()))) or str(schema.get("type", "any"))


def _iter_commands(command: click.Command, path: str) -> Iterator[tuple[str, ...]]:
    if not isinstance(command, click.Group):
        yield f"`{path}`", " ".join((command.help or "").partition("\n\n")[0].split())
        return
    for name, subcommand in sorted(command.commands.items()):
        yield from _iter_commands(subcommand, f"{path} {name}")


def _format_table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


if __name__ == "__main__":
    PAGE.write_text(render_page(), "utf-8")
