"""list_documents pages by key: no row is skipped or repeated, whatever the order or concurrent changes."""

import pytest

from erp_wall.reads.domain.cursors import encode_key_cursor
from tests.support.harness import generate_unique_name

LONG_PREFIX = "x" * 1500
SUPPLIER_VALUES = [
    {"website": None, "supplier_details": LONG_PREFIX + "b", "release_date": None},
    {"website": "b.example", "supplier_details": LONG_PREFIX + "a", "release_date": "2030-01-01"},
    {"website": "B.example", "supplier_details": None, "release_date": "2030-01-01"},
    {"website": None, "supplier_details": "it's 100% \\ 采石场", "release_date": "2029-01-01"},
    {"website": "", "supplier_details": LONG_PREFIX + "c", "release_date": None},
    {"website": "a.example", "supplier_details": None, "release_date": None},
]


def create_group(site):
    return site.insert_doc("Supplier Group", supplier_group_name=generate_unique_name("Quarries")).name


def list_all_pages(clerk, **arguments):
    pages = [clerk.call("list_documents", **arguments)]
    while cursor := pages[-1].get("next_cursor"):
        pages.append(clerk.call("list_documents", cursor=cursor, **arguments))
    return [row for page in pages for row in page["rows"]]


@pytest.fixture(scope="module")
def group(site):
    name = create_group(site)
    for values in SUPPLIER_VALUES:
        supplier = site.insert_doc(
            "Supplier", supplier_name=generate_unique_name("Quarry"), supplier_group=name
        )
        with site.run_as_admin():
            supplier.db_set(values)
    return name


def test_row_leaving_first_page_does_not_shift_second(site, clerk):
    group, prefix = create_group(site), generate_unique_name("Quarry")
    names = [
        site.insert_doc("Supplier", supplier_name=f"{prefix} {letter}", supplier_group=group).name
        for letter in "ABCD"
    ]
    query = {"doctype": "Supplier", "filters": {"supplier_group": group}, "order_by": "name asc", "limit": 2}
    first_page = clerk.call("list_documents", **query)
    site.update_doc("Supplier", names[0], supplier_group="Services")
    second_page = clerk.call("list_documents", cursor=first_page["next_cursor"], **query)
    assert [row[0] for row in first_page["rows"] + second_page["rows"]] == names
    assert "next_cursor" not in second_page


@pytest.mark.parametrize(
    "order_by",
    [
        "website asc",
        "website desc",
        "release_date desc, website asc",
        "release_date asc, website desc, release_date desc",
        "supplier_details asc",
        "disabled desc, creation desc",
    ],
)
def test_pages_follow_sort_order_with_nulls_ties_and_long_text(site, clerk, group, order_by):
    rows = list_all_pages(
        clerk, doctype="Supplier", filters={"supplier_group": group}, order_by=order_by, limit=1
    )
    sql_order = f"{order_by}, name {order_by.split()[-1]}".replace(
        "supplier_details", "LEFT(supplier_details, 140)"
    )
    expected = site.run_sql(
        f"SELECT name FROM tabSupplier WHERE supplier_group = %s ORDER BY {sql_order}", group
    )
    assert [row[0] for row in rows] == [name for (name,) in expected]


def test_pages_by_amount_keep_every_decimal_digit(site, clerk):
    items = [site.create_item(price=5) for _ in range(3)]
    for index, item in enumerate(items):
        rate = f"999999999999.00000000{index}"
        site.execute_write("UPDATE `tabItem Price` SET price_list_rate = %s WHERE item_code = %s", rate, item)
    query = {"doctype": "Item Price", "filters": {"item_code": ["in", items]}, "fields": ["item_code"]}
    rows = list_all_pages(clerk, order_by="price_list_rate desc", limit=1, **query)
    assert [row[1] for row in rows] == items[::-1]


@pytest.mark.parametrize("field", ["website", "supplier_details", "release_date"])
@pytest.mark.parametrize("order_by", [None, "count desc"])
def test_count_pages_contain_each_group_once(site, clerk, group, field, order_by):
    query = {"doctype": "Supplier", "filters": {"supplier_group": group}, "fields": [field, "count"]}
    rows = list_all_pages(clerk, order_by=order_by, limit=1, **query)
    expected = site.run_sql(
        f"SELECT COUNT(*) FROM tabSupplier WHERE supplier_group = %s GROUP BY {field}", group
    )
    assert sorted(row[-1] for row in rows) == sorted(count for (count,) in expected)


def test_cursor_with_invalid_key_length_or_encoding_is_refused(clerk):
    wrong_length = encode_key_cursor(["Supplier", None, None, None], ["a"], "")
    for cursor in (wrong_length, "20~2027-01-02 10:00:00~0badcafe", "采"):
        clerk.assert_refused("bad_arguments", "list_documents", doctype="Supplier", cursor=cursor)
