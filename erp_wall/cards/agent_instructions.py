"""Loads the instructions for agents from data/wording/agent.yaml."""

from erp_wall.core.data_files import read_entry_file
from erp_wall.framework.data_loader import SHIPPED_DIRECTORY


def get_section_lines(section: str) -> list[str]:
    return read_entry_file(SHIPPED_DIRECTORY / "wording" / "agent.yaml", list[str])[section]


def get_instructions() -> str:
    return "\n".join(get_section_lines("instructions"))
