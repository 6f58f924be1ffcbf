"""Generates an Agent Skills manual for a surface, from the texts that the server sends to agents."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import yaml

from erp_wall.access import surfaces
from erp_wall.access.context import AccessContext
from erp_wall.cards import agent_instructions, registry
from erp_wall.cards.domain.surface_schema import Surface
from erp_wall.cards.registry import Card
from erp_wall.core.canonical import compute_digest, encode_compact
from erp_wall.core.verdicts import RefusalCode
from erp_wall.mcp_server.tools import TOOLS
from erp_wall.reads import read_card, run_report

# Limits of the Agent Skills format.
MAX_NAME_LENGTH, MAX_DESCRIPTION_LENGTH = 64, 1024


def get_skill_name(surface: str) -> str:
    slug = "-".join(re.findall("[a-z0-9]+", surface.lower()))
    name = f"erp-wall-{slug}"
    if slug == surface.lower() and len(name) <= MAX_NAME_LENGTH:
        return name
    # The digest keeps two surfaces apart whose names differ only in characters that a skill name can't
    # contain.
    return f"{name[: MAX_NAME_LENGTH - 7].rstrip('-')}-{compute_digest(surface)[:6]}"


def build_skill_files(surface_name: str) -> dict[str, str]:
    """Return the content of each file of the skill for `surface_name`, keyed by relative path."""
    surface = surfaces.get_surface(surface_name)
    # The manual applies to every agent on the surface, so it is rendered with all permissions.
    access = AccessContext("Administrator", surface)
    domains: dict[str, list[Card]] = defaultdict(list)
    for card in filter(None, map(registry.get_served_card, sorted(surface.readable))):
        domains[card.definition.domain].append(card)
    pages = {"SKILL.md": _render_main_page(surface, domains), "references/refusals.md": _render_refusals()}
    pages |= {
        f"references/{domain}.md": _render_cards(access, domain, cards) for domain, cards in domains.items()
    }
    if surface.reports:
        pages["references/reports.md"] = _render_reports(access)
    return {
        f"{get_skill_name(surface.name)}/{path}": "\n\n".join(parts) + "\n" for path, parts in pages.items()
    }


def find_outdated_files(directory: Path, files: Mapping[str, str]) -> list[str]:
    """Return the paths in `files` that are missing or differ in `directory`, and obsolete reference pages."""
    skill_directories = {path.partition("/")[0] for path in files}
    pages = {
        page.relative_to(directory).as_posix()
        for home in skill_directories
        for page in directory.glob(f"{home}/references/*.md")
    }
    current_paths = {
        path
        for path, text in files.items()
        if (directory / path).is_file() and (directory / path).read_text("utf-8-sig", "replace") == text
    }
    return sorted((pages | files.keys()) - current_paths)


def _render_main_page(surface: Surface, domains: Mapping[str, list[Card]]) -> Iterator[str]:
    description = " ".join([*agent_instructions.get_section_lines("skill"), *surface.description.split()])
    front_matter = {"name": get_skill_name(surface.name), "description": description[:MAX_DESCRIPTION_LENGTH]}
    yield f"---\n{yaml.safe_dump(front_matter, allow_unicode=True, sort_keys=False, width=10**6)}---"
    yield from (
        f"# ERP Wall: {surface.name}",
        _format_bullets(agent_instructions.get_section_lines("instructions")),
    )
    yield from (
        "## Tools",
        *agent_instructions.get_section_lines("tools"),
        _format_bullets(f"`{tool.name}`: {tool.description}" for tool in TOOLS.values()),
    )
    yield from ("## Reading", _format_bullets(agent_instructions.get_section_lines("reading")))
    if surface.writable and surface.operations:
        operations = f"Operations on offer: {', '.join(surface.operations)}."
        yield from (
            "## Writing",
            _format_bullets([operations, *agent_instructions.get_section_lines("writing")]),
        )
    entries = [
        f"[{domain}](references/{domain}.md): {', '.join(card.doctype for card in cards)}"
        for domain, cards in sorted(domains.items())
    ]
    names_by_label = {"[reports](references/reports.md)": surface.reports, "metrics": surface.metrics}
    entries += [
        f"{label}: {', '.join(names)}"
        for label, names in (names_by_label | {"companies": surface.companies}).items()
        if names
    ]
    yield from (
        "## On offer",
        _format_bullets(entries),
        "[Refusals](references/refusals.md) says what each code means.",
    )


def _render_cards(access: AccessContext, domain: str, cards: list[Card]) -> Iterator[str]:
    yield f"# Cards: {domain}"
    for card in cards:
        card_details = read_card.describe_card(access, card, full=False)
        yield from (f"## {card_details.pop('doctype')}", card_details.pop("concept"))
        card_details.pop("concept_zh", None)
        pitfalls = card_details.pop("pitfalls", ())
        yield _format_bullets(
            [*pitfalls, *(f"{part}: `{encode_compact(value)}`" for part, value in card_details.items())]
        )


def _render_reports(access: AccessContext) -> Iterator[str]:
    yield "# Reports"
    for name, report in run_report.get_available_reports(access).items():
        yield from (f"## {name}", report.about)
        yield _format_bullets(
            f"`{field}`: {summary}" for field, summary in run_report.describe_filters(access, report).items()
        )


def _render_refusals() -> Iterator[str]:
    yield "# Refusals"
    yield _format_bullets(
        f"`{code.name}`: {code.meaning} {code.next}" for _, code in sorted(RefusalCode.registry.items())
    )


def _format_bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)
