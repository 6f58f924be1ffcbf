import pytest

from erp_wall.audit_log.domain import hash_chain
from erp_wall.core.signing import Keyring

KEYRING = Keyring({"1": "11" * 32})
COLUMN_INDEX = {name: index for index, name in enumerate(hash_chain.COLUMNS)}


def build_signed_row(name, anchor, keyring=KEYRING):
    values = {"name": name, "event": "get_document", "verdict": "released", "anchor": str(anchor)}
    row = [values.get(column) for column in hash_chain.SIGNED_COLUMNS]
    return [*row, hash_chain.sign_row(keyring, row), 0, None, None]


def seal_rows(rows, head, sealed_at):
    for row in rows:
        head = hash_chain.create_next_seal(KEYRING, head, row[COLUMN_INDEX["signature"]], sealed_at)
        row[-3:] = head.position, sealed_at, head.seal
    return head


@pytest.fixture
def sealed_rows():
    """Three batches of two rows."""
    rows, head = [], hash_chain.START
    for batch in "abc":
        rows += [build_signed_row(f"{batch}1", head), build_signed_row(f"{batch}2", head)]
        head = seal_rows(rows[-2:], head, batch)
    return rows


def get_head(rows):
    return hash_chain.Checkpoint(rows[-1][COLUMN_INDEX["position"]], rows[-1][COLUMN_INDEX["seal"]])


def find_violations(rows, **options):
    return [
        (violation.kind, violation.row)
        for violation in hash_chain.verify_chain(KEYRING, rows, **options).violations
    ]


def test_intact_chain_verifies_with_unsealed_rows(sealed_rows):
    report = hash_chain.verify_chain(
        KEYRING, [build_signed_row("d1", get_head(sealed_rows)), *sealed_rows], get_head(sealed_rows[:3])
    )
    assert (report.sealed_count, report.unsealed_count, report.head, report.violations) == (
        6,
        1,
        get_head(sealed_rows),
        [],
    )


@pytest.mark.parametrize("column", hash_chain.SIGNED_COLUMNS[1:])
def test_edit_of_any_column_is_detected(sealed_rows, column):
    sealed_rows[2][COLUMN_INDEX[column]] = "other"
    assert ("edited", "b1") in find_violations(sealed_rows)


def test_value_moved_to_next_column_is_detected(sealed_rows):
    sealed_rows[2][COLUMN_INDEX["verdict"]], sealed_rows[2][COLUMN_INDEX["code"]] = None, "released"
    assert find_violations(sealed_rows) == [("edited", "b1")]


@pytest.mark.parametrize(("removed_index", "next_row"), [(0, "a2"), (2, "b2")])
def test_removed_row_is_detected(sealed_rows, removed_index, next_row):
    del sealed_rows[removed_index]
    assert find_violations(sealed_rows) == [("removed", next_row)]


def test_removed_row_is_detected_after_renumbering(sealed_rows):
    del sealed_rows[2]
    for position, row in enumerate(sealed_rows, 1):
        row[COLUMN_INDEX["position"]] = position
    assert find_violations(sealed_rows)[0] == ("reordered", "b2")


def test_inserted_row_is_detected(sealed_rows):
    forged = build_signed_row("x", hash_chain.START, Keyring({"1": "22" * 32}))
    assert find_violations([forged, *sealed_rows]) == [("edited", "x")]
    assert find_violations([*sealed_rows[:3], sealed_rows[2], *sealed_rows[3:]]) == [("inserted", "b1")]


def test_swapped_rows_are_detected(sealed_rows):
    sealed_rows[2][:-3], sealed_rows[3][:-3] = sealed_rows[3][:-3], sealed_rows[2][:-3]
    assert find_violations(sealed_rows) == [("reordered", "b2"), ("reordered", "b1")]


def test_truncation_is_detected_with_checkpoint(sealed_rows):
    assert find_violations(sealed_rows[:4]) == []
    assert find_violations(sealed_rows[:4], checkpoint=get_head(sealed_rows)) == [("cut", "")]


def test_rewritten_tail_is_detected_with_checkpoint(sealed_rows):
    checkpoint, new_rows = (
        get_head(sealed_rows),
        [build_signed_row(name, get_head(sealed_rows[:4])) for name in ("d1", "d2")],
    )
    seal_rows(new_rows, get_head(sealed_rows[:4]), "d")
    assert find_violations(sealed_rows[:4] + new_rows, checkpoint=checkpoint) == [("rewritten", "d2")]


def test_resealing_after_row_removal_is_detected(sealed_rows):
    del sealed_rows[1]
    seal_rows(sealed_rows, hash_chain.START, "later")
    assert ("rewritten", "b1") in find_violations(sealed_rows)


def test_only_checkpoint_violations_involve_checkpoint(sealed_rows):
    checkpoint = get_head(sealed_rows)
    sealed_rows[0][COLUMN_INDEX["agent"]] = "other"
    truncated = hash_chain.verify_chain(KEYRING, sealed_rows[:4], checkpoint)
    rewritten = hash_chain.verify_chain(KEYRING, sealed_rows, checkpoint._replace(seal="other"))
    assert [
        (violation.kind, violation.involves_checkpoint)
        for violation in truncated.violations + rewritten.violations
    ] == [("edited", False), ("cut", True), ("edited", False), ("rewritten", True)]
