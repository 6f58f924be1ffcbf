"""Tests the read_file tool."""

import base64
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageColor

from erp_wall.core.verdicts import Refusal
from erp_wall.files import extraction
from sandbox.shop import COMPANY
from tests.support.attachments import attach_file, build_image
from tests.support.harness import generate_unique_name
from tests.support.pdf_files import build_scan_pdf, build_text_pdf, concatenate_pdfs
from tests.support.seed import OTHER_COMPANY


def build_zip():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a", "b")
    return buffer.getvalue()


def test_text_is_paged_and_marked_untrusted(site, clerk):
    text = generate_unique_name("账单") + "x" * 30_000
    file = attach_file(site, b"\xef\xbb\xbf" + text.encode())
    first_page = clerk.call("read_file", file=file.name)
    second_page = clerk.call("read_file", file=file.file_url, page=first_page["next_page"])
    assert first_page["text"] + second_page["text"] == text
    assert "text" in first_page["untrusted"] and "next_page" not in second_page
    assert site.get_audit_row(first_page["receipt"]).detail["name"] == file.name


def test_pdf_returns_text_layer(site, clerk):
    reply = clerk.call(
        "read_file", file=attach_file(site, build_text_pdf("Total 4,500.00", "Thanks"), "pdf").name
    )
    assert (reply["text"], reply["pages"]) == ("Total 4,500.00\n\fThanks", 2)


@pytest.mark.parametrize("image_format", ["png", "tiff", "pdf"])
def test_image_or_scan_is_returned_as_image(site, clerk, image_format):
    call = {
        "name": "read_file",
        "arguments": {"file": attach_file(site, build_image(image_format, (4000, 100)), image_format).name},
    }
    block = clerk.client.request("tools/call", call).json()["result"]["content"][1]
    image = Image.open(io.BytesIO(base64.b64decode(block["data"])))
    assert (block["mimeType"], image.size) == ("image/jpeg", (2000, 50))
    assert image.getpixel((5, 5))[0] > 240 > 20 > image.getpixel((5, 5))[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Größe".encode("cp1252"), "not UTF-8"),
        ("Total".encode("utf-16-le"), "not UTF-8"),
        (build_zip(), "application/zip"),
        (build_text_pdf("Total")[:200], "can't be read"),
        (build_text_pdf("Total", password="secret"), "password"),
        (build_image("png")[:20], "can't be read"),
    ],
    ids=["cp1252", "utf-16", "zip", "truncated pdf", "encrypted pdf", "truncated png"],
)
def test_unreadable_file_is_refused_with_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        extraction.extract_page(content, 1)


def test_file_access_follows_attached_document(site):
    invoice = site.run_sql("SELECT name FROM `tabSales Invoice` WHERE company = %s", OTHER_COMPANY)[0][0]
    surface = site.create_surface(
        read=["File", "Customer", "Sales Invoice", "Journal Entry"], companies=COMPANY
    )
    agent = site.create_agent(site.create_user("Accounts User", Customer="Acme Trading"), surface)
    readable_file = attach_file(site, generate_unique_name("own").encode())
    forbidden_files = [
        attach_file(site, generate_unique_name("other").encode(), attached_to=document, is_private=private)
        for document in (
            ("Customer", "Birch Builders"),
            ("Supplier", "Valley Wholesale"),
            ("Sales Invoice", invoice),
        )
        for private in (0, 1)
    ]
    forbidden_files.append(
        attach_file(site, generate_unique_name("loose").encode(), attached_to=(None, None))
    )
    assert agent.call("read_file", file=readable_file.name)["text"].startswith("own")
    listed_names = {row[0] for row in agent.call("list_documents", doctype="File", limit=500)["rows"]}
    assert listed_names & {file.name for file in (readable_file, *forbidden_files)} == {readable_file.name}
    for file in forbidden_files:
        assert file.name not in agent.assert_refused("not_found", "read_file", file=file.file_url).get(
            "near", ()
        )
        agent.assert_refused("not_found", "get_document", doctype="File", name=file.name)


def test_file_in_hidden_field_is_not_found(site, clerk):
    file = attach_file(site, generate_unique_name("photo").encode(), attached_to_field="image")
    assert clerk.call("read_file", file=file.name)["text"].startswith("photo")
    with site.override_values("Semantic Card", "Customer", hidden="tax_id\nimage"):
        clerk.assert_refused("not_found", "read_file", file=file.name)


def test_remote_file_url_is_not_fetched(site, clerk):
    attachment_values = {"attached_to_doctype": "Customer", "attached_to_name": "Acme Trading"}
    file = site.insert_doc("File", file_url="https://files.example.invalid/bill.txt", **attachment_values)
    clerk.assert_refused("unreadable_file", "read_file", file=file.name)


@pytest.mark.parametrize("stamp", ["", "Scanned by OfficeScan", "Scanned 15.03 " + "by OfficeScan " * 20])
@pytest.mark.parametrize("colors", [["red"], ["red", "lime", "blue", "black"]])
def test_scanned_page_is_rendered_completely(site, clerk, colors, stamp):
    file = attach_file(site, build_scan_pdf(colors, stamp), "pdf")
    call = {"name": "read_file", "arguments": {"file": file.name}}
    reply, block = clerk.client.request("tools/call", call).json()["result"]["content"]
    image = Image.open(io.BytesIO(base64.b64decode(block["data"])))
    assert image.size == pytest.approx((1414, 2000), abs=1)
    assert json.loads(reply["text"]).get("text", "") == stamp.strip()
    for index, color in enumerate(colors):
        pixel = image.getpixel((700, (2 * index + 1) * 1000 // len(colors)))
        assert pixel == pytest.approx(ImageColor.getrgb(color), abs=8)


def test_text_pages_include_blank_pages_and_stop_before_scan():
    content = concatenate_pdfs(
        build_text_pdf("One", "", "Three"), build_scan_pdf(["red"], "Stamp"), build_text_pdf("Five")
    )
    assert extraction.extract_page(content, 1) == (5, 3, "One\n\f\n\fThree", None)
    assert extraction.extract_page(content, 4).image


def test_concurrent_threads_render_same_image():
    content = build_scan_pdf(["red", "blue"])
    with ThreadPoolExecutor(4) as pool:
        images = set(pool.map(lambda _: extraction.extract_page(content, 1).image, range(8)))
    assert images == {extraction.extract_page(content, 1).image}
