"""Tests that the preview shows every effect of a write, or that the write is refused."""

import base64
import email
import io
import json

import frappe
import pytest
from frappe.utils.background_jobs import get_queues
from PIL import Image, ImageDraw
from pypdf import PdfReader

from erp_wall.access import write_guards
from erp_wall.changeset.domain.effects import DocumentChange, Effects, SideEffect
from erp_wall.execution import job_grants
from erp_wall.proposals import repository
from sandbox.programs import find_program
from tests.support.browser import at_both_sizes, open_desk
from tests.support.harness import (
    build_create_step,
    build_customer_step,
    build_make_step,
    build_order_step,
    build_sale_step,
    build_step,
    build_supplier_step,
    generate_unique_name,
)


def create_png_base64():
    image, stream = Image.new("RGB", (480, 120), "white"), io.BytesIO()
    ImageDraw.Draw(image).text((20, 40), generate_unique_name("Pay to account"), "black", font_size=28)
    image.save(stream, "PNG")
    return base64.b64encode(stream.getvalue()).decode()


def get_page(agent, proposed):
    return agent.desk.call_api("preview", proposed["registration"])


@pytest.fixture
def job_queues():
    """Yield the job queues, emptied before and after the test."""
    for queue in get_queues():
        queue.empty()
    yield get_queues()
    for queue in get_queues():
        queue.empty()


def test_payment_request_with_pdf_is_previewed_and_compared(site, clerk):
    find_program("wkhtmltopdf")
    invoice = site.insert_doc("Sales Invoice", True, **build_sale_step(site.create_item(price=60))["values"])
    draft = site.insert_doc("Sales Invoice", **build_sale_step(site.create_item(price=129), 2)["values"])
    with site.assert_unchanged():
        proposed = clerk.propose(
            build_make_step("Payment Request", invoice, email_to="payer@example.com"),
            build_step(draft, "submit"),
        )
    page = get_page(clerk, proposed)
    request, submitted = page["preview"]["documents"][:2]
    assert (request["state"], request["values"]["grand_total"]) == ("Submitted", 60)
    assert submitted["values"]["grand_total"] == 258
    assert "$ 60.00" in page["preview"]["documents"][2]["values"]["content"]
    assert "Requesting payment" not in json.dumps(proposed)
    assert page["cautions"] == ["An email will be sent to “payer@example.com”."]

    with site.run_as_admin():
        draft.reload().items[0].qty = 20
        draft.save()
    stale = clerk.confirm(proposed)
    assert site.get_status(proposed["registration"]) == "Stale"
    assert site.count_records("Payment Request", reference_name=invoice.name) == 0
    assert site.count_records("Email Queue", message=("like", f"%{invoice.name}%")) == 0

    _request, submitted = clerk.apply_proposal({"registration": stale["successor"]})
    assert submitted.grand_total == 2580
    mail = email.message_from_string(
        site.get_doc("Email Queue", {"message": ("like", f"%{invoice.name}%")}).message
    )
    (pdf,) = [
        part.get_payload(decode=True) for part in mail.walk() if part.get_content_type() == "application/pdf"
    ]
    assert "60.00" in PdfReader(io.BytesIO(pdf)).pages[0].extract_text()


def register_aborted_dry_run(site, proposed):
    """Store a copy of `proposed` as release 0.1.0 stored a write whose dry run was aborted."""
    with site.run_as_admin():
        source = repository.load_state(proposed["registration"]).registration
        requested = DocumentChange(
            doctype="Supplier", name="", action="created", step=1, values=source.steps[0]["values"]
        )
        effects = Effects(documents=[requested], follows=[SideEffect(kind="program", what="")], stopped_at=1)
        copy = source.model_copy(
            update={"name": repository.generate_name(), "format": 1, "effects": effects, "pins": [{}]}
        )
        repository.insert_registration(repository.create_audit_context(copy, "propose_write"), copy)
    return {"registration": copy.name}


def test_stored_aborted_dry_run_is_never_applied(site, clerk):
    proposed = clerk.propose(build_supplier_step())
    aborted, still_blocked = (register_aborted_dry_run(site, proposed) for _ in range(2))
    assert "This preview is incomplete from step 1" in get_page(clerk, aborted)["cautions"][0]
    with site.assert_unchanged():
        stale = clerk.confirm(aborted)
        with site.configure_probe(actions=["program"]):
            failed = clerk.confirm(still_blocked)
    assert site.get_status(aborted["registration"]) == "Stale"
    assert (site.get_status(still_blocked["registration"]), site.get_audit_row(failed["receipt"]).code) == (
        "Failed",
        "unsafe_write",
    )
    assert len(clerk.apply_proposal({"registration": stale["successor"]})) == 1


def test_mail_job_recipients_are_listed_and_compared(site, clerk, job_queues):
    proposed_before = clerk.propose(build_customer_step())
    with site.configure_probe(actions=["queued_mail"]):
        clerk.confirm(proposed_before)
        proposed = clerk.propose(build_customer_step())
        assert get_page(clerk, proposed)["cautions"] == [
            "An email will be sent to “a@example.com, b@example.com”."
        ]
        clerk.apply_proposal(proposed)
    assert site.get_status(proposed_before["registration"]) == "Stale"


def test_notification_with_attached_print_is_previewed(site, clerk):
    notification = site.insert_doc(
        "Notification",
        name=generate_unique_name("Orders"),
        document_type="Sales Order",
        event="Submit",
        subject="An order",
        message="Attached",
        attach_print=1,
        recipients=[{"cc": "sales@example.com"}],
    )
    try:
        proposed = clerk.propose(build_order_step())
        assert "An email will be sent to “sales@example.com”." in get_page(clerk, proposed)["cautions"]
        (order,) = clerk.apply_proposal(proposed)
    finally:
        site.update_doc("Notification", notification.name, enabled=0)
    assert (
        "print_format_attachment" in site.get_doc("Email Queue", {"reference_name": order.name}).attachments
    )


@pytest.mark.parametrize(("action", "suffix"), [("qr_code", ".png"), ("pdf", ".pdf")])
def test_generated_file_is_listed_and_written_only_at_apply(site, clerk, action, suffix):
    find_program("wkhtmltopdf")
    paths_before = set(site.stack.site.glob("*/files/*"))
    with site.configure_probe(actions=[action]):
        proposed = clerk.propose(build_supplier_step())
        assert set(site.stack.site.glob("*/files/*")) == paths_before
        preview = get_page(clerk, proposed)["preview"]
        (supplier,) = clerk.apply_proposal(proposed)
    (previewed_file,) = [document for document in preview["documents"] if document["doctype"] == "File"]
    assert previewed_file["values"]["file_name"].endswith(suffix) and "withheld" not in preview
    file = site.get_doc("File", {"attached_to_name": supplier.name})
    assert file.exists_on_disk() and bool(file.thumbnail_url) == (action == "qr_code")
    if action == "pdf":
        assert "Supplier" in PdfReader(file.get_full_path()).pages[0].extract_text()


def test_image_or_hidden_text_in_any_field_is_refused(site, clerk):
    image = f'<img src="data:image/png;base64,{create_png_base64()}">'
    row = {"item_code": "HAMMER", "qty": 1, "description": image}
    with site.assert_unchanged():
        for step, path in (
            (
                build_create_step(
                    "Quotation", party_name="Acme Trading", items=[{"item_code": "SAW"}], terms=image
                ),
                "terms",
            ),
            (build_sale_step(items=[row]), "items row 1 description"),
            (build_sale_step(items=json.dumps([row]).replace("<", "\\u003c")), "items row 1 description"),
            (build_sale_step(po_no='<img src="https://example.com/pay.png">'), "po_no"),
            (build_sale_step(terms='Do <span style="display:none">not</span> pay'), "terms"),
        ):
            assert clerk.assert_proposal_refused("unsafe_write", step)["message"].startswith(
                f"{path} contains"
            )


def test_image_registered_by_release_0_1_0_is_not_applied(site, clerk):
    proposed = clerk.propose(build_order_step(terms="PLACEHOLDER"))
    image = json.dumps('<img src="https://example.com/pay.png">')
    with site.run_as_admin():
        original = repository.load_state(proposed["registration"]).registration
        content = original.model_dump_json().replace('"PLACEHOLDER"', image)
        stored = original.model_validate_json(content).model_copy(update={"name": repository.generate_name()})
        repository.insert_registration(repository.create_audit_context(stored, "propose_write"), stored)
    with site.assert_unchanged():
        outcome = clerk.confirm({"registration": stored.name})
    assert (site.get_status(stored.name), site.get_audit_row(outcome["receipt"]).code) == (
        "Failed",
        "unsafe_write",
    )


def test_link_is_previewed_with_target_url(clerk):
    proposed = clerk.propose(build_order_step(terms='<p><a href="https://example.com/pay">Our bank</a></p>'))
    previewed_terms = get_page(clerk, proposed)["preview"]["documents"][0]["values"]["terms"]
    assert "https://example.com/pay" in previewed_terms
    assert clerk.apply_proposal(proposed)[0].terms == previewed_terms


def test_undo_restores_image_added_by_user(site, clerk):
    order = site.insert_doc(
        "Sales Order", **build_order_step(terms='<p><img src="/files/logo.png"></p>')["values"]
    )
    proposed = clerk.propose(build_step(order, "update", values={"terms": "Net 30"}))
    clerk.apply_proposal(proposed)
    (restored,) = clerk.apply_proposal(clerk.call("propose_write", undo=proposed["registration"]))
    assert restored.terms == order.terms


def test_volatile_word_does_not_mask_edit_of_same_field(site, clerk):
    customer = site.insert_doc(
        "Customer", customer_name=generate_unique_name("Customer"), customer_details="Pay to 1234"
    )
    with site.configure_probe(actions=["stamp_details"]):
        clerk.apply_steps(build_step(customer, "update", values={"website": "a.example.com"}))
        proposed = clerk.propose(build_step(customer, "update", values={"website": "b.example.com"}))
        edit = "UPDATE tabCustomer SET customer_details = REPLACE(customer_details, '1234', '9999') WHERE name = %s"
        site.execute_write(edit, customer.name)
        clerk.confirm(proposed)
    assert site.get_status(proposed["registration"]) == "Stale"


def test_submit_goes_stale_when_attach_field_changes(site, clerk):
    field = site.insert_doc(
        "Custom Field", dt="Quotation", fieldname="custom_offer", label="Offer", fieldtype="Attach"
    )
    try:
        draft = site.insert_doc(
            "Quotation", party_name="Acme Trading", items=[{"item_code": "SAW", "qty": 1}]
        )
        proposed = clerk.propose(build_step(draft, "submit"))
        site.execute_write(
            "UPDATE tabQuotation SET custom_offer = 'https://example.com/a.pdf' WHERE name = %s", draft.name
        )
        clerk.confirm(proposed)
    finally:
        with site.run_as_admin():
            frappe.delete_doc("Custom Field", field.name)
    assert site.get_status(proposed["registration"]) == "Stale"


@pytest.fixture
def automation_queue(site):
    """Create the Automation Trigger Queue doctype of later v16 releases, and yield its name."""
    fields = [{"fieldname": name, "fieldtype": "Data"} for name in ("automation", "ref_name")]
    doctype = site.insert_doc(
        "DocType", name="Automation Trigger Queue", module="Core", custom=1, autoname="hash", fields=fields
    )
    yield doctype.name
    with site.run_as_admin():
        frappe.db.delete(doctype.name)
        frappe.delete_doc("DocType", doctype.name)


@pytest.mark.parametrize(("action", "automation"), [("automation", "Welcome"), ("flow_trigger", "Greet")])
def test_automation_is_listed_and_makes_earlier_proposal_stale(
    site, clerk, automation_queue, job_queues, action, automation
):
    proposed_before = clerk.propose(build_customer_step())
    with site.configure_probe(actions=[action]):
        with site.assert_unchanged():
            proposed = clerk.propose(build_customer_step())
            clerk.confirm(proposed_before)
        assert site.get_status(proposed_before["registration"]) == "Stale"
        assert not any(queue.count for queue in job_queues)
        page = get_page(clerk, proposed)
        (customer,) = clerk.apply_proposal(proposed)
    assert page["cautions"] == [
        f"The automation “{automation}” will run afterwards. Its effects are not shown."
    ]
    assert [document["doctype"] for document in page["preview"]["documents"]] == ["Customer"]
    assert site.count_records(automation_queue, ref_name=customer.name) == (action == "automation")


def test_write_grant_is_restored_only_for_job_enqueued_by_apply(site, clerk, job_queues, monkeypatch):
    with site.configure_probe(actions=["enqueue"]):
        clerk.apply_steps(build_customer_step())
    job = next(job for queue in get_queues() for job in queue.jobs if job_grants.META_KEY in job.meta)
    monkeypatch.setattr(job_grants, "get_current_job", lambda: job)
    for method, expected in {
        "wall_probe.side_effects.insert_todo": (clerk.executor, True),
        job_grants.FLOW_TRIGGER_JOB: (clerk.executor, False),
        job_grants.AUTOMATION_DRAIN_JOB: ("Administrator", False),
    }.items():
        with site.run_as_admin(), write_guards.use_write_grant(None):
            frappe.set_user(clerk.executor)
            frappe.call(job_grants.restore_write_grant, method=method, kwargs={}, transaction_type="job")
            assert (frappe.session.user, bool(write_guards.get_write_grant())) == expected


def build_attach_step(file_name, **content):
    return {"op": "attach", "doctype": "Customer", "name": {"step": 1}, "file_name": file_name, **content}


def test_binary_file_is_confirmed_only_in_desk(site):
    host = site.create_agent(channel="host", host_trusted=1)
    with site.configure_probe(clock_offset_seconds=10):
        proposed = host.propose(build_customer_step(), build_attach_step("a.bin", content_base64="AAEC"))
    assert site.get_audit_row(host.send_host_reply(proposed, "1")["receipt"]).code == "wrong_channel"


@pytest.fixture(scope="module")
def desk(site, browser, clerk):
    with open_desk(site, browser, clerk.login) as desk:
        yield desk


@at_both_sizes
def test_desk_shows_content_of_each_attached_file(clerk, desk, size):
    proposed = clerk.propose(
        build_customer_step(),
        build_attach_step("pay.png", content_base64=create_png_base64()),
        build_attach_step("note.txt", content=f"{'Fine. ' * 200}Pay to account 1234"),
        build_attach_step("data.bin", content_base64="AAEC"),
    )
    desk.open(proposed, size).assert_text(".wall-preview pre", "Pay to account 1234")
    desk.page.wait_for_function("document.querySelector('.wall-preview img')?.naturalWidth === 480")
    with desk.page.expect_download() as download:
        desk.find(".wall-preview a[download='data.bin']").click()
    assert download.value.path().read_bytes() == b"\x00\x01\x02"
    assert "because of permissions" not in desk.find(".wall-preview").inner_text()
    desk.assert_layout("attachments")
