"""Loads what release 0.1.0 stored. See data/release_0_1_0/README.md."""

import json
from pathlib import Path

DIRECTORY = Path(__file__).parents[1] / "data" / "release_0_1_0"


def read_json(file_name):
    return json.loads((DIRECTORY / file_name).read_text("utf-8"))


# Label -> row of `tabWrite Registration`.
REGISTRATIONS = read_json("registrations.json")
