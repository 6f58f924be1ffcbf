import pytest

from erp_wall.core.sql_parser import build_affected_rows_query, parse_write, strip_leading_comments


@pytest.mark.parametrize(
    ("statement", "select"),
    [
        (
            "UPDATE `tabSales Order` SET a=1 WHERE name='x';",
            "`tabSales Order`.* FROM `tabSales Order` WHERE name='x'",
        ),
        ("update tabBin b set note='where' where b.x=1", "b.* FROM `tabBin` b where b.x=1"),
        ("UPDATE tabA SET a=(SELECT 1 FROM tabB WHERE b) WHERE c", "`tabA`.* FROM `tabA` WHERE c"),
        ("UPDATE tabA a JOIN tabB b ON a.x=b.x SET a.y=1", "a.* FROM `tabA` a JOIN tabB b ON a.x=b.x"),
        ("UPDATE tabA SET a='it\\'s (' ORDER BY b LIMIT 1", "`tabA`.* FROM `tabA` ORDER BY b LIMIT 1"),
        ("DELETE FROM `tabA` WHERE parent='set'", "`tabA`.* FROM `tabA` WHERE parent='set'"),
    ],
)
def test_query_selects_rows_affected_by_write(statement, select):
    assert " ".join(build_affected_rows_query(statement).split()) == f"SELECT {select} FOR UPDATE"


@pytest.mark.parametrize(
    "statement", ["DELETE a FROM tabA a JOIN tabB", "DELETE FROM tabA USING tabA", "SELECT 1"]
)
def test_unsupported_statement_has_no_query(statement):
    assert build_affected_rows_query(statement) is None


def test_write_is_parsed_after_leading_comments():
    statement = strip_leading_comments(" /* a */ -- b\n# c\n INSERT IGNORE INTO `tabError Log` VALUES (1)")
    assert parse_write(statement)[:2] == ("insert", "tabError Log")
