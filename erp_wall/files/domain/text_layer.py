"""The text that is extracted from a file."""

import re
from typing import NamedTuple

# A page that was only photographed may still carry a scanner's stamp.
MIN_TEXT_LAYER_LENGTH = 200
CENTS = re.compile(r"\d[.,]\d\d(?![.,]?\d)")


class FileText(NamedTuple):
    """The text that could be extracted from a file."""

    text: str = ""
    # False if part of the file is an image, failed to extract or is over a limit.
    is_complete: bool = True
    # Every page that is not blank is an image.
    is_image_only: bool = False


def has_text_layer(text: str) -> bool:
    """Return True if `text`, from a page that also has graphics, is more than a stamp."""
    return len(text) >= MIN_TEXT_LAYER_LENGTH or bool(CENTS.search(text))
