"""Defines the subcommands of `erp-wall`."""

import os
from functools import partial
from pathlib import Path

import click

import erp_wall
from erp_wall.audit_log.domain import archives, exports
from erp_wall.audit_log.domain.hash_chain import Checkpoint
from erp_wall.core.signing import Keyring
from erp_wall.terminal.verification import checkpoint_option, print_verification_report

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("erp-wall")
@click.version_option(erp_wall.__version__)
def cli() -> None:
    """ERP Wall's commands that need no bench."""


@cli.command("chat")
@click.option("--url", envvar="ERP_WALL_URL", required=True, show_envvar=True, help="The site's address.")
@click.option(
    "--model-url",
    envvar="OPENAI_BASE_URL",
    required=True,
    show_envvar=True,
    help="An OpenAI-compatible server, such as http://localhost:11434/v1. What the agent reads goes there.",
)
@click.option("--model", envvar="ERP_WALL_MODEL", required=True, show_envvar=True, help="The model's name.")
@click.option("--images", is_flag=True, help="Pass attached images on to a model that can see them.")
@click.option("--plain-http", is_flag=True, help="Send the key to another machine without https.")
def start_chat(url: str, model_url: str, model: str, images: bool, plain_http: bool) -> None:
    """Talk to a model that works through the wall.

    The agent's key is read from ERP_WALL_KEY, or asked for. The model's, if it needs one, from OPENAI_API_KEY.
    """
    # Imported here because the MCP SDK takes most of a second to load, and `verify` does not need it.
    from erp_wall.terminal.chat import run_chat
    from erp_wall.terminal.host import Host
    from erp_wall.terminal.model import Model
    from erp_wall.terminal.screen import prompt_for_reply

    key = os.environ.get("ERP_WALL_KEY") or click.prompt("The agent's key", hide_input=True)
    model_key = os.environ.get("OPENAI_API_KEY", "").strip()
    run_chat(Host(url, key, prompt_for_reply, plain_http), Model(model_url, model, model_key), images)


@cli.command("verify")
@click.argument("files", type=EXISTING_FILE, nargs=-1, required=True)
@click.option(
    "--keys", type=EXISTING_FILE, required=True, help="site_config.json, or JSON with its `erp_wall_keys`."
)
@checkpoint_option
def verify_export(files: tuple[Path, ...], keys: Path, checkpoint: Checkpoint) -> None:
    """Verify an audit log export and its archives, as JSON lines or CSV. Exits 1 on a violation."""
    readers = [partial(exports.read_export, file) for file in files]
    try:
        report, missing_archive = archives.verify_files(_load_keyring(keys), readers, checkpoint)
    except exports.InvalidExportError as error:
        raise click.ClickException(str(error)) from None
    if not (report.sealed_count or report.unsealed_count or report.violation_count):
        raise click.ClickException("There are no audit rows to verify.")
    print_verification_report(report, missing_archive)


def _load_keyring(file: Path) -> Keyring:
    try:
        return Keyring.from_config(file.read_bytes())
    except ValueError:
        raise click.BadParameter(
            f"{file} is not JSON with a valid `erp_wall_keys`", param_hint="--keys"
        ) from None
