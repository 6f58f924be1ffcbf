"""Rejects markup whose rendered form differs from the source text that the preview shows."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from erp_wall.core import refusal_codes
from erp_wall.core.request_limits import quote_value
from erp_wall.core.steps import Step

# Searched in the raw text, since Frappe extracts an image even from an unterminated tag or an attribute value.
EMBEDDED_CONTENT = re.compile(
    r"<img|<(image|picture|svg|math|video|audio|canvas|iframe|frame|object|embed|input|link|meta|base|style|script)"
    r"(?=[\s/>]|$)|\bdata:[a-z]+/[\w.+-]+[;,]|!\[[^\[\]]*\][(\[]",
    re.IGNORECASE,
)
HIDDEN_CONTENT = re.compile(
    r"<!--|<(template|details|dialog|noscript|noembed|noframes|title|datalist|select|progress|meter|rp)(?=[\s/>])",
    re.IGNORECASE,
)
ATTRIBUTE_NAME = re.compile(r"[a-z][\w:-]*")
HIDING_ATTRIBUTES = frozenset({"hidden", "popover"})
SAFE_CLASS = r"(ql-(editor|ui|align-\w+|indent-\d|direction-rtl)|read-mode|table(-bordered)?)"
SAFE_DECLARATION = (
    r"(text-align|text-decoration|font-weight|font-style|vertical-align|width|padding|border(-collapse)?)"
    r"\s*:[\w\s.%#-]*"
)
# By attribute name, the accepted values.
SAFE_ATTRIBUTES = {
    "href": re.compile(r"(https?:|mailto:|tel:|[/#]).*", re.IGNORECASE),
    "class": re.compile(rf"\s*({SAFE_CLASS}(\s+|$))*"),
    "style": re.compile(rf"\s*({SAFE_DECLARATION}(;\s*|$))*", re.IGNORECASE),
} | dict.fromkeys(
    (
        *("align", "border", "cellpadding", "cellspacing", "colspan", "rowspan", "width", "start", "type"),
        *("dir", "lang", "target", "rel", "data-list", "data-row", "contenteditable"),
    ),
    re.compile(r"[\w %-]*"),
)


def check_step(step: Step) -> None:
    """Raise `unsafe_write` if a text in the `values` or `args` of `step` embeds or hides content."""
    for path, text in _iterate_texts((step.values or {}) | (step.args or {}), ""):
        if fragment := find_unsafe_markup(text):
            raise refusal_codes.UNSAFE_WRITE(
                f"{path} contains {quote_value(fragment)}, which embeds or hides content that the preview can't show.",
                next="Use plain text, or HTML with only paragraphs, emphasis, lists, tables and links. "
                "Add an image with op `attach`.",
            )


def find_unsafe_markup(text: str) -> str | None:
    """Return a fragment of `text` that embeds or hides content, or None."""
    if match := EMBEDDED_CONTENT.search(text) or HIDDEN_CONTENT.search(text):
        return match[0]
    if "<" not in text:
        return None
    parser = _AttributeParser()
    parser.feed(text)
    parser.close()
    return next(iter(parser.unsafe_attributes), None)


class _AttributeParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.unsafe_attributes: list[str] = []

    def handle_starttag(self, _tag: str, attributes: list[tuple[str, str | None]]) -> None:
        self.unsafe_attributes += [
            name if value is None else f"{name}={value}"
            for name, value in attributes
            if not _is_safe_attribute(name, value)
        ]


def _is_safe_attribute(name: str, value: str | None) -> bool:
    # Plain text in angle brackets, such as <Jane Doe> or a URL, parses as a tag with meaningless attributes.
    if value is None or not ATTRIBUTE_NAME.fullmatch(name):
        return name not in HIDING_ATTRIBUTES
    return name in SAFE_ATTRIBUTES and bool(SAFE_ATTRIBUTES[name].fullmatch(value))


def _iterate_texts(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict):
        for fieldname, item in value.items():
            yield from _iterate_texts(item, f"{path} {fieldname}".lstrip())
    elif isinstance(value, list):
        for row_number, row in enumerate(value, 1):
            yield from _iterate_texts(row, f"{path} row {row_number}")
