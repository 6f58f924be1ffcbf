"""Tests each size limit at and just above its value. The probe app caps each web worker's memory."""

import io
import json
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from erp_wall.core import request_limits, steps
from erp_wall.files import extraction
from erp_wall.framework import counters
from erp_wall.metrics import sql_accounts
from erp_wall.notify import email
from erp_wall.reads import run_report
from erp_wall.reads.domain import filter_parser
from sandbox.accounts import OWNER_ROLES
from sandbox.clients import MCP_PATH
from sandbox.shop import COMPANY
from tests.support.attachments import attach_file
from tests.support.concurrency import wait_until
from tests.support.harness import build_create_step, build_customer_step, generate_unique_name
from tests.support.pdf_files import build_text_pdf
from tests.support.site_files import use_site_file
from tests.support.sql_agents import create_sql_agent, run_query


def build_list_call(**arguments):
    return "list_documents", {"doctype": "Item", **arguments}


def build_proposal_call(*proposal_steps):
    return "propose_write", {"steps": list(proposal_steps)}


def build_journal_call(row_count):
    """Return a journal of `row_count` rows. Its last account is unknown, so it is parsed fully but not posted."""
    lines = [{"account": "Office Rent - CH", "debit": 1}] * (row_count - 1) + [
        {"account": "Nowhere", "credit": 1}
    ]
    return build_proposal_call(build_create_step("Journal Entry", accounts=lines))


def build_attach_call(size):
    return build_proposal_call(
        {"op": "attach", "doctype": "Item", "name": "SAW", "file_name": "a.txt", "content": "x" * size}
    )


def build_nested_list(levels):
    return json.loads("[" * levels + "]" * levels)


def build_steps_call(count):
    """Return a proposal of `count` steps. Its last document is unknown, so it is parsed fully but not run."""
    return build_proposal_call(
        *[build_customer_step()] * (count - 1), {"op": "delete", "doctype": "Item", "name": "Nothing"}
    )


def build_revenue_call(limit):
    return "run_metric", {"metric": "revenue", "params": {"company": COMPANY, "limit": limit}}


LIMITS = {
    "rows listed": (500, lambda n: build_list_call(limit=n), None),
    "columns": (50, lambda n: build_list_call(fields=["item_name"] * n), None),
    "filters": (
        filter_parser.MAX_FILTERS,
        lambda n: build_list_call(filters=[["disabled", "=", 0]] * n),
        None,
    ),
    "choices": (
        filter_parser.MAX_FILTER_VALUES,
        lambda n: build_list_call(filters=[["disabled", "in", [0] * n]]),
        None,
    ),
    "fields": (
        200,
        lambda n: ("get_document", {"doctype": "Item", "name": "SAW", "fields": ["name"] * n}),
        None,
    ),
    "a name": (140, lambda n: ("get_document", {"doctype": "Item", "name": "x" * n}), "not_found"),
    "child rows": (steps.MAX_ROWS, build_journal_call, "not_found"),
    "steps": (steps.MAX_STEPS, build_steps_call, "not_found"),
    # The request around the arguments takes three levels, and holds a few values of its own.
    "levels": (
        request_limits.MAX_DEPTH - 2,
        lambda n: build_list_call(doctype=build_nested_list(n)),
        "bad_arguments",
    ),
    "values": (
        request_limits.MAX_VALUES // 100 - 1,
        lambda n: build_list_call(fields=[0] * n * 100),
        "bad_arguments",
    ),
    "a metric's rows": (500, build_revenue_call, None),
    "bytes": (request_limits.MAX_REQUEST_BYTES // 1000 - 1, lambda n: build_attach_call(n * 1000), None),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_limit_accepts_maximum_and_rejects_larger(site, clerk, limit):
    maximum, build_call, expected_code = LIMITS[limit]
    at_limit, over_limit = (
        site.get_audit_row(clerk.call(tool, **arguments)["receipt"])
        for tool, arguments in map(build_call, (maximum, maximum + 1))
    )
    assert at_limit.code == expected_code, at_limit.detail
    refusal_codes = {"bad_value"} if limit == "a metric's rows" else {"too_large", "bad_arguments"}
    assert over_limit.code in refusal_codes - {expected_code}, over_limit.detail


@pytest.fixture(scope="module")
def analyst(site):
    agent = create_sql_agent(site, surface=site.create_surface(read=["Item"], metrics="revenue"))
    yield agent
    with site.run_as_admin():
        sql_accounts.drop_accounts(agent.name)


@pytest.mark.parametrize(
    ("maximum", "build_query"),
    [
        (6000, lambda n: "SELECT '".ljust(n - 6, "x") + "' AS a"),
        (16, lambda n: f"SELECT {'(' * n}1{')' * n}"),
        (250, lambda n: "SELECT " + ", ".join(["REPEAT('x', 9000)"] * n)),
    ],
    ids=["characters", "brackets", "columns"],
)
def test_sql_limit_accepts_maximum_and_rejects_larger(site, analyst, maximum, build_query):
    at_limit, over_limit = (run_query(analyst, build_query(size)) for size in (maximum, maximum + 1))
    assert [site.get_audit_row(reply["receipt"]).code for reply in (at_limit, over_limit)] == [
        None,
        "too_large",
    ]


def test_large_sql_cells_are_truncated(analyst):
    reply = run_query(analyst, "SELECT REPEAT('x', 500000) AS a FROM tabItem a, tabItem b, tabItem c")
    assert reply["rows"] == [["x" * 300 + "…"]] * 200


def test_sql_is_busy_at_connection_limit(site, analyst):
    with ExitStack() as stack:
        for _ in range(sql_accounts.MAX_CONNECTIONS):
            stack.enter_context(sql_accounts.connect_as_reader(analyst.name))
        assert site.get_audit_row(run_query(analyst, "SELECT 1")["receipt"]).code == "busy"


@contextmanager
def use_file(site, content):
    """Yield a File with `content`, written directly to disk because Frappe's default upload limit is lower."""
    file = attach_file(site, generate_unique_name("file").encode())
    path = Path(file.get_full_path())
    path.write_bytes(content)
    try:
        yield file.name
    finally:
        path.unlink()


def build_blank_image(mode, image_format, height):
    buffer = io.BytesIO()
    Image.new(mode, (10_000, height)).save(buffer, image_format, compress_level=1)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda: b"x" * 25_000_000, None),
        (lambda: b"x" * 25_000_001, "too_large"),
        (lambda: build_blank_image("RGB", "JPEG", 6000), None),
        (lambda: build_blank_image("RGBA", "PNG", 6000), None),
        (lambda: build_blank_image("1", "PNG", 6001), "unreadable_file"),
    ],
    ids=["25 MB", "a byte more", "a photo of 60 million pixels", "the same, transparent", "a line more"],
)
def test_read_file_enforces_size_limits(site, clerk, content, code):
    with use_file(site, content()) as name:
        row = site.get_audit_row(clerk.call("read_file", file=name)["receipt"])
    assert row.code == code, row.detail


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "TIFF"])
def test_large_photo_is_rotated_by_exif_orientation(site, image_format):
    photo, buffer = Image.new("RGB", (4400, 440), "white"), io.BytesIO()
    photo.paste("black", (0, 0, 2200, 440))
    photo.getexif()[ExifTags.Base.Orientation] = 6
    photo.save(buffer, image_format, exif=photo.getexif())
    image = Image.open(io.BytesIO(extraction.extract_page(buffer.getvalue(), 1).image[1])).convert("L")
    assert image.size == (200, 2000) and image.getpixel((100, 900)) < 9 < 240 < image.getpixel((100, 1100))


def test_pdf_is_paginated_by_twenty_pages(site, clerk):
    with use_file(site, build_text_pdf(*["Page"] * 21)) as name:
        reply = clerk.call("read_file", file=name)
    assert (reply["text"].count("Page"), reply["next_page"]) == (20, 21)


def test_long_text_is_truncated_in_list_and_document(site, clerk):
    name = site.insert_doc(
        "Customer", customer_name=generate_unique_name("Long"), customer_details="x" * 60_000
    ).name
    arguments = {"doctype": "Customer", "fields": ["customer_details"]}
    list_value = clerk.call("list_documents", filters={"name": name}, **arguments)["rows"][0][-1]
    document_value = clerk.call("get_document", name=name, **arguments)["document"]["customer_details"]
    assert [text.index("…") for text in (list_value, document_value)] == [300, 5000]


@pytest.mark.parametrize(("columns", "rows"), [(24, 50), (25, 48)])
def test_report_page_has_50_rows_or_1200_cells(site, columns, rows):
    assert len(run_report._paginate_rows([[0] * columns] * 60, "query", None)["rows"]) == rows


def build_metric_file(row_count):
    """Return a metric file that selects `row_count` rows from a sequence table, and exceeds the quick-read timeout."""
    sql = f"SELECT seq AS n, @@max_statement_time AS seconds, 1 AS lines_seen FROM seq_1_to_{row_count}"
    sql += " WHERE :company != '' AND IF(seq = 1, SLEEP(0.4), 0) = 0"
    metadata = {"description": "Counts.", "aliases": ["count"], "grain": "A row for each number"}
    return json.dumps(
        {"counting": metadata | {"columns": {"lines_seen": "count", "seconds": "most"}, "sql": sql}}
    )


def test_metric_limits_groups_timeout_file_size_and_depth(site):
    def run_metric_file(text):
        file.write_text(text)
        return agent.call("run_metric", metric="counting", params={"company": COMPANY})

    with use_site_file(site, "metrics/limits.yaml") as file:
        file.write_text(build_metric_file(1))
        agent = site.create_agent(surface=site.create_surface(read=["Company"], metrics="counting"))
        assert run_metric_file(build_metric_file(200_000).ljust(2_000_000)).get("totals") == {
            "lines_seen": 200_000,
            "seconds": 20,
        }
        assert site.get_audit_row(run_metric_file(build_metric_file(200_001))["receipt"]).code == "too_large"
        assert "larger than 2,000,000" in run_metric_file(build_metric_file(1).ljust(2_000_001))["message"]
        assert "more than 16 levels" in run_metric_file("[" * 17)["message"]
        assert site.get_audit_row(run_metric_file("[" * 1_000_000)["receipt"]).code == "bad_data_file"


def test_emails_are_limited_per_user_and_hour(site):
    agent = site.create_agent(site.create_user(*OWNER_ROLES))
    counter_key = f"mail:{agent.principal}"
    counters.increment_counter(counter_key, counters.HOUR, email.MAX_EMAILS_PER_HOUR - 1)
    with site.override_values("Wall Settings", "Wall Settings", email_notices=1):
        for _ in range(2):
            agent.propose(build_customer_step())
        filters = {"for_user": agent.principal}
        wait_until(lambda: site.count_records("Notification Log", **filters) == 2)
    has_window_rolled_over = (
        counters.increment_counter(counter_key, counters.HOUR, 0) < email.MAX_EMAILS_PER_HOUR
    )
    assert (
        site.count_records("Email Queue Recipient", recipient=agent.principal) == 1 or has_window_rolled_over
    )


def test_body_over_frappe_limit_is_refused(site, clerk):
    body = json.dumps({"padding": "x" * 26_000_000}).encode()
    response = clerk.client.http.post(site.url + MCP_PATH, body, headers={"Content-Type": "application/json"})
    assert site.get_audit_row(response.json()["error"]["data"]["receipt"]).code == "too_large"


def test_veto_reason_is_limited_to_500_characters(site, clerk):
    name = clerk.propose(build_customer_step())["registration"]
    assert (
        site.get_audit_row(clerk.desk.call_api("veto", name, reason="x" * 501)["receipt"]).code == "too_large"
    )
    assert (
        site.get_audit_row(clerk.desk.call_api("veto", name, reason="x" * 500)["receipt"]).status == "Vetoed"
    )


def test_worker_memory_limit_is_enforced(site, clerk):
    with site.configure_probe(actions=["allocate_memory"]):
        assert (
            "MemoryError" in clerk.assert_proposal_refused("internal_error", build_customer_step())["message"]
        )
