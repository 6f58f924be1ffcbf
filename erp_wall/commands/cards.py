"""Commands for cards, drift and skills."""

from pathlib import Path

import click

from erp_wall.cards import drift, import_export
from erp_wall.commands.group import on_site, wall
from erp_wall.commands.inputs import FILE, get_record_names, report_file_errors, resolve_names


@wall.command("export-cards")
@click.argument("file", type=FILE)
@click.option("--changed", is_flag=True, help="Only the cards that were added or edited on this site.")
@on_site
def export_cards(file: Path, changed: bool) -> None:
    """Write the site's cards to a YAML file."""
    _write_file(file, import_export.export_cards(changed))
    click.echo(f"Exported the cards to {file}")


@wall.command("import-cards")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path, resolve_path=True))
@on_site
def import_cards(file: Path) -> None:
    """Add or change cards from a YAML file. A new card is on no surface."""
    changed_cards = import_export.import_cards(file)
    click.echo(f"Added or changed: {', '.join(changed_cards) or 'none'}")


@wall.command("check")
@on_site
def check_drift() -> None:
    """List how the site differs from what was last reviewed. Exits 1 on drift."""
    findings = drift.get_drift_findings()
    for finding in findings:
        click.echo(finding)
    if findings:
        raise click.ClickException(
            f"Findings: {len(findings):,}. Review them in Desk, under {drift.REVIEW_DOCTYPE}."
        )
    click.echo("No drift.")


@wall.command("skills")
@click.argument("directory", type=click.Path(file_okay=False, path_type=Path, resolve_path=True))
@click.option("--surface", "surfaces", multiple=True, help="Default: every surface.")
@click.option("--check", "check_only", is_flag=True, help="Write nothing. Exits 1 if a file is out of date.")
@on_site
def write_skills(directory: Path, surfaces: tuple[str, ...], check_only: bool) -> None:
    """Write an Agent Skills manual for each surface."""
    from erp_wall.mcp_server.skills import build_skill_files, find_outdated_files

    names = resolve_names(surfaces, get_record_names("Wall Surface"), "Wall Surface")
    files = {path: text for name in names for path, text in build_skill_files(name).items()}
    outdated_paths = find_outdated_files(directory, files)
    if check_only and outdated_paths:
        raise click.ClickException(f"Out of date in {directory}: {', '.join(outdated_paths)}")
    for path in outdated_paths:
        if path in files:
            _write_file(directory / path, files[path])
        else:
            (directory / path).unlink()
    click.echo(f"The skills in {directory} are up to date. Files changed: {len(outdated_paths)}.")


def _write_file(file: Path, text: str) -> None:
    with report_file_errors(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
