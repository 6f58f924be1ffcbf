"""Parses and validates the `evidence` argument of a step."""

from typing import Any

from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import normalize_name, suggest_names
from erp_wall.core.request_limits import decode_json_string, quote_value
from erp_wall.core.value_parser import ValueParser
from erp_wall.core.verdicts import Json
from erp_wall.gate.domain.entries import to_decimal
from erp_wall.gate.domain.file_text import sum_lines

MAX_BASIS_LENGTH = 1000
MAX_LINES = 200
FIGURE_TYPES = {
    "party": "Data",
    "number": "Data",
    "date": "Date",
    "currency": "Data",
    "direction": "Select",
} | dict.fromkeys(("total", "net", "tax"), "Currency")
LINE_FIGURE_TYPES = {"description": "Data", "net": "Currency", "tax": "Currency"}
# ERPNext's field names for the same figures.
ALIASES = {
    **dict.fromkeys(("supplier", "customer"), "party"),
    **dict.fromkeys(("bill_no", "reference"), "number"),
    **dict.fromkeys(("amount", "grand_total"), "total"),
    "bill_date": "date",
    "net_total": "net",
}


def parse_evidence(parser: ValueParser, payload: Json) -> Json:
    """Return `payload` as {doctype, name}, {file, figures} or {basis}, or raise."""
    citation = {part: value for part, value in payload.items() if value is not None}
    if set(citation) == {"doctype", "name"}:
        return citation
    if set(citation) == {"basis"} and (basis := parser.parse_value("Data", citation["basis"])):
        if len(basis) > MAX_BASIS_LENGTH:
            raise refusal_codes.TOO_LARGE(
                f"`basis` has {len(basis):,} characters; the limit is {MAX_BASIS_LENGTH:,}."
            )
        return {"basis": basis}
    if set(citation) - {"figures"} == {"file"} and (file := parser.parse_value("Data", citation["file"])):
        return {"file": file} | (
            {"figures": _parse_figures(parser, citation["figures"])} if citation.get("figures") else {}
        )
    raise refusal_codes.BAD_ARGUMENTS(
        "Each piece of evidence is {doctype, name}, {file, figures} or {basis}, and not empty."
    )


def check_signs(figures: Json) -> None:
    """Raise unless the total in `figures` is positive, and neither net nor tax is negative."""
    if not figures.get("total") or any((figures.get(part) or 0) < 0 for part in ("total", "net", "tax")):
        raise refusal_codes.BAD_VALUE(
            "The figures must be positive. For a credit note or a receipt, the direction is In."
        )


def check_sums(figures: Json) -> None:
    """Raise if `figures` differ from their sum by more than rounding to a whole unit.

    Freight and discounts explain a difference, so an itemised document is compared with its rows instead.
    """
    total, net, tax = (figures.get(part) for part in ("total", "net", "tax"))
    lines = figures.get("lines", [])
    if (
        net is not None
        and tax is not None
        and abs(to_decimal(net) + to_decimal(tax) - to_decimal(total)) >= 1
    ):
        raise refusal_codes.BAD_VALUE(
            f"Net {net:,} and tax {tax:,} do not add up to the total {total:,}.",
            next="Read the file again. If freight or a discount explains it, leave `net` out.",
        )
    if lines and net is not None and abs(sum_lines(figures) - to_decimal(net)) >= 1:
        raise refusal_codes.BAD_VALUE(f"The lines do not add up to the net {net:,}.")


def _parse_figures(parser: ValueParser, payload: Any) -> Json:
    payload = dict(_parse_object(payload))
    lines = decode_json_string(payload.pop("lines", None)) or []
    if not isinstance(lines, list) or len(lines) > MAX_LINES:
        raise refusal_codes.BAD_VALUE(
            f"`lines` must be a list of at most {MAX_LINES} objects, not {quote_value(lines)}."
        )
    figures = _parse_record(parser, FIGURE_TYPES, payload, ("total", "date"))
    if lines:
        figures["lines"] = [_parse_record(parser, LINE_FIGURE_TYPES, line, ("net",)) for line in lines]
    check_signs(figures)
    return figures


def _parse_record(
    parser: ValueParser, types: dict[str, str], payload: Any, required: tuple[str, ...]
) -> Json:
    record: Json = {}
    for raw_name, value in _parse_object(payload).items():
        name = normalize_name(raw_name).replace(" ", "_")
        name = ALIASES.get(name, name)
        if name not in types or name in record:
            message = f"{quote_value(raw_name)} is an unknown or repeated key of `figures`. Use: {', '.join(types)}."
            raise refusal_codes.BAD_ARGUMENTS(message, near=suggest_names(raw_name, types))
        if (parsed_value := parser.parse_value(types[name], value, ("In", "Out"))) is not None:
            record[name] = parsed_value[:140] if isinstance(parsed_value, str) else parsed_value
    if missing := [name for name in required if name not in record]:
        raise refusal_codes.MISSING_FIELDS(f"The figures need {' and '.join(missing)}.", missing=missing)
    return record


def _parse_object(payload: Any) -> Json:
    if not isinstance(decoded := decode_json_string(payload), dict):
        raise refusal_codes.BAD_VALUE(
            f"{quote_value(payload)} is not valid in `figures`: expected a JSON object."
        )
    return decoded
