"""The option and the output that `wall verify` and `erp-wall verify` share."""

from pathlib import Path

import click

from erp_wall.audit_log.domain.archives import Archive
from erp_wall.audit_log.domain.hash_chain import START, Checkpoint, VerificationReport
from erp_wall.core.sanitize import sanitize_line


def _parse_checkpoint(_context: click.Context, _option: click.Parameter, raw_value: str | None) -> Checkpoint:
    if raw_value is None:
        return START
    try:
        return Checkpoint.parse(
            Path(raw_value).read_text("utf-8-sig") if Path(raw_value).is_file() else raw_value
        )
    except ValueError, OSError:
        raise click.BadParameter(f"{raw_value!r} is neither a checkpoint nor a UTF-8 file with one") from None


checkpoint_option = click.option(
    "--checkpoint",
    callback=_parse_checkpoint,
    help="The output of `wall checkpoint`, or a file that contains it. Detects a truncated audit log.",
)


def print_verification_report(report: VerificationReport, archive: Archive | None) -> None:
    for violation in report.violations:
        click.echo(f"{violation.kind:10} {sanitize_line(str(violation.row), 40)}  {violation.message}")
    if report.violation_count:
        raise click.ClickException(f"The audit log does not verify. Violations: {report.violation_count:,}.")
    click.echo(
        f"The audit log verifies: {report.sealed_count + report.unsealed_count:,} rows, up to checkpoint {report.head}"
    )
    if archive:
        click.echo(
            f"Not checked: positions up to {archive.through.position:,}, archived in {archive.file} or before."
        )
