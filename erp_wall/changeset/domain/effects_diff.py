"""Normalizes and compares two sets of effects, such as those of a dry run and its apply."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any

from erp_wall.changeset.domain.effects import DocumentChange, Effects, RowChange
from erp_wall.core.canonical import canonicalize

POSTING_KEY = (
    *("voucher_type", "voucher_no", "account", "party_type", "party", "cost_center", "project"),
    *("finance_book", "posting_date", "account_currency", "against_voucher_type", "against_voucher"),
)
POSTING_AMOUNTS = ("debit", "credit", "debit_in_account_currency", "credit_in_account_currency")
STOCK_KEY = ("voucher_type", "voucher_no", "item_code", "warehouse", "posting_date")
# A shorter name could occur in unrelated text.
MIN_EMBEDDED_NAME_LENGTH = 6
# ERPNext assigns new ones in no fixed order, and they are equivalent.
INTERCHANGEABLE_DOCTYPES = frozenset({"Serial No"})
ITEM_PRICE = "Item Price"
WORD = re.compile(r"(?:(?!\\n)[^\s<>])+")
TIMESTAMP = re.compile(r"(\d{2,4}[-/.]\d\d[-/.]\d{2,4}[ T])?\d\d?:\d\d:\d\d(\.\d+)?")
# These relate a row's rate to its price list. The rate itself is compared.
PRICE_LIST_FIELDS = frozenset(
    {"price_list_rate", "base_price_list_rate", "discount_amount", "discount_percentage"}
    | {"margin_type", "margin_rate_or_amount", "rate_with_margin", "base_rate_with_margin"}
)


class FieldKind(Enum):
    """How a field is compared."""

    EXACT = auto()
    AMOUNT = auto()
    # Compared only on a step's target document. On others it is derived from running totals.
    DERIVED = auto()
    # Compared only by the value that a draft stored before the write.
    COST = auto()
    # Compared like COST, since a new value may be the current time or a generated file name.
    TIMESTAMP = auto()
    IGNORED = auto()


FieldClassifier = Callable[[str, str], FieldKind]
NormalizedEffects = dict[tuple[Any, ...], Any]
# For each text that changes on every run, the indexes of the words that do.
VolatileWords = dict[tuple[Any, ...], frozenset[int]]


def diff_effects(
    previewed: Effects,
    actual: Effects,
    classify_field: FieldClassifier,
    volatile_words: VolatileWords | None = None,
) -> list[tuple[Any, ...]]:
    """Return the locations at which `actual` differs from `previewed`.

    `classify_field` selects how each field is compared. Differences within `volatile_words` are ignored.
    """
    actual_values = normalize_effects(actual, classify_field)
    if normalize_effects(previewed, classify_field) == actual_values:
        return []
    expected_values = normalize_effects(_drop_superseded_prices(previewed, actual), classify_field)
    new_row_doctypes = {
        table.doctype
        for change in previewed.documents
        for table in change.tables.values()
        if any(row.action == "created" and "rate" in row.values for row in table.rows)
    }
    return [
        location
        for location in expected_values | actual_values
        if expected_values.get(location) != actual_values.get(location)
        and not (location[0] in new_row_doctypes and location[-1] in PRICE_LIST_FIELDS)
        and not _differs_only_in(
            (volatile_words or {}).get(location), expected_values.get(location), actual_values.get(location)
        )
    ]


def find_volatile_words(first: Effects, second: Effects, classify_field: FieldClassifier) -> VolatileWords:
    """Return the words that differ between `first` and `second`, two consecutive runs of the same steps."""
    first_values, second_values = (
        normalize_effects(first, classify_field),
        normalize_effects(second, classify_field),
    )
    return {
        location: indexes
        for location, value in first_values.items()
        if value != second_values.get(location)
        and (indexes := _find_differing_words(value, second_values.get(location))) is not None
    }


def _find_differing_words(first: Any, second: Any) -> frozenset[int] | None:
    """Return the indexes of the words that differ in `first` and `second`, ignoring timestamps.

    Return None if the values can't be aligned.
    """
    if not (isinstance(first, Counter) and isinstance(second, Counter)):
        return None
    first_words, second_words = (WORD.findall(TIMESTAMP.sub("@", repr(value))) for value in (first, second))
    if len(first_words) != len(second_words):
        return None
    return frozenset(index for index, word in enumerate(first_words) if word != second_words[index])


def _differs_only_in(word_indexes: frozenset[int] | None, first: Any, second: Any) -> bool:
    if word_indexes is None:
        return False
    differing = _find_differing_words(first, second)
    return differing is not None and differing <= word_indexes


def normalize_effects(effects: Effects, classify_field: FieldClassifier) -> NormalizedEffects:
    """Return the comparable values of `effects` by location, with placeholders for the names of new records."""
    counts: Counter[str] = Counter()
    placeholders = {}
    for doctype, name in effects.new_names:
        counts[doctype] += 1
        placeholders[name] = (
            f"<new {doctype}>"
            if doctype in INTERCHANGEABLE_DOCTYPES
            else f"<new {doctype} {counts[doctype]}>"
        )
    replace_names = create_name_replacer(placeholders)
    normalized: NormalizedEffects = {}
    for change in effects.documents:
        for location, value in _normalize_document(change, classify_field):
            if value:
                normalized.setdefault(replace_names(location), Counter())[replace_names(value)] += 1
    for side_effect in effects.follows:
        if side_effect.kind == "mail":
            normalized["mail", frozenset(side_effect.what.split(", "))] = True
        elif side_effect.kind == "automation":
            normalized["automation", side_effect.what] = True
    exact_postings = [posting for posting in effects.postings if not posting.get("estimate")]
    for rows, key, amounts in (
        (exact_postings, POSTING_KEY, POSTING_AMOUNTS),
        (effects.stock, STOCK_KEY, ("actual_qty",)),
    ):
        for row in rows:
            for amount in amounts:
                location = (amount, *(replace_names(row.get(part)) for part in key))
                normalized[location] = canonicalize(normalized.get(location, 0) + row.get(amount, 0))
    return {location: value for location, value in normalized.items() if value}


def create_name_replacer(replacements: dict[str, str]) -> Callable[[Any], Any]:
    """Return a function that applies `replacements` to a name, to names within a text, or to a tuple's items."""
    long_names = sorted(
        (name for name in replacements if len(name) >= MIN_EMBEDDED_NAME_LENGTH), key=len, reverse=True
    )

    def replace_names(value: Any) -> Any:
        if not isinstance(value, str):
            return tuple(map(replace_names, value)) if isinstance(value, tuple) else value
        if value in replacements:
            return replacements[value]
        embedded_names = (
            [name for name in long_names if name in value] if len(value) > MIN_EMBEDDED_NAME_LENGTH else []
        )
        return (
            re.sub("|".join(map(re.escape, embedded_names)), lambda name: replacements[name[0]], value)
            if embedded_names
            else value
        )

    return replace_names


def _drop_superseded_prices(previewed: Effects, actual: Effects) -> Effects:
    """Return `previewed` without the automatic Item Prices that `actual` did not create.

    ERPNext creates one from an item's first transaction, and another user's may now be the first.
    """

    def get_created_prices(effects: Effects) -> dict[tuple[Any, ...], tuple[str, str]]:
        return {
            (change.values.get("item_code"), change.values.get("price_list")): (ITEM_PRICE, change.name)
            for change in effects.documents
            if change.doctype == ITEM_PRICE and change.action == "created" and not change.step
        }

    actual_prices = get_created_prices(actual)
    superseded_prices = {
        price for price_key, price in get_created_prices(previewed).items() if price_key not in actual_prices
    }
    documents = [
        change for change in previewed.documents if (change.doctype, change.name) not in superseded_prices
    ]
    new_names = [name for name in previewed.new_names if name not in superseded_prices]
    return previewed.model_copy(update={"documents": documents, "new_names": new_names})


def _normalize_document(
    change: DocumentChange, classify_field: FieldClassifier
) -> Iterator[tuple[tuple[Any, ...], Any]]:
    is_target = change.step is not None
    # Confirming a submit, cancel or delete covers every field of the document.
    is_full_document = change.action == "created" or (
        is_target and (change.vouched or change.action not in ("changed", "kept"))
    )
    for doctype, row in change.records:
        if row.action in ("created", "deleted"):
            yield (doctype, row.name, "action"), row.action
        is_full_row = is_full_document or row.action in ("created", "deleted")
        for field in row.values | row.before if is_full_row else row.before:
            yield (
                (doctype, row.name, field),
                _get_comparable_value(row, field, classify_field(doctype, field), is_target, is_full_row),
            )


def _get_comparable_value(
    row: RowChange, field: str, kind: FieldKind, is_target: bool, is_full_row: bool
) -> Any:
    after = row.values.get(field)
    before = row.before.get(field, after) or None
    if kind is FieldKind.IGNORED or (kind is FieldKind.DERIVED and not is_target):
        return None
    if kind in (FieldKind.COST, FieldKind.TIMESTAMP):
        return before if is_target and is_full_row and row.action != "created" else None
    if is_target or is_full_row:
        return after if before == after else (before, after)
    return canonicalize((after or 0) - (before or 0)) if kind is FieldKind.AMOUNT else (after,)
