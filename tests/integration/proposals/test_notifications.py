"""Tests who is notified of a registration, and what each user's inbox contains."""

from email import message_from_string, policy

import pytest

from sandbox.accounts import OWNER_ROLES
from tests.support.concurrency import wait_until
from tests.support.harness import build_customer_step, build_sale_step, generate_unique_name


@pytest.fixture(scope="module")
def agent(site):
    return site.create_agent(site.create_user(*OWNER_ROLES))


def wait_for_notifications(site, proposed, read=0):
    """Return the subjects by user. Notifications are inserted after the HTTP response."""
    query = "SELECT for_user, subject FROM `tabNotification Log` WHERE document_name = %s AND `read` = %s"
    wait_until(lambda: site.run_sql(query, proposed["registration"], read))
    return dict(site.run_sql(query, proposed["registration"], read))


def get_queued_emails(site, user):
    query = """SELECT q.message FROM `tabEmail Queue` q JOIN `tabEmail Queue Recipient` r ON r.parent = q.name
        WHERE r.recipient = %s"""
    return [
        message_from_string(text, policy=policy.default) for text in site.run_sql(query, user, pluck=True)
    ]


def get_inbox(desk_client):
    entries = desk_client.post("erp_wall.api.inbox.waiting").json()["message"]["entries"]
    return {entry["registration"]: entry["sentences"] for entry in entries}


def test_proposal_appears_only_in_principal_inbox(site, agent):
    name = generate_unique_name("Dune")
    proposed = agent.propose(build_customer_step(name))
    assert get_inbox(agent.desk)[proposed["registration"]] == [f"Create Customer “{name}”"]
    for role in ("owner", "controller", "admin"):
        assert proposed["registration"] not in get_inbox(site.log_in(site.connection["users"][role]))
    assert wait_for_notifications(site, proposed) == {
        agent.principal: f"{agent.name} asks you to confirm: Create Customer"
    }
    assert get_queued_emails(site, agent.principal) == []
    agent.confirm(proposed)
    assert list(wait_for_notifications(site, proposed, read=1)) == [agent.principal]
    assert proposed["registration"] not in get_inbox(agent.desk)


def test_manager_veto_notifies_principal(site, agent):
    proposed = agent.propose(build_customer_step())
    assert wait_for_notifications(site, proposed)
    site.log_in(site.connection["users"]["admin"]).call_api("veto", proposed["registration"])
    assert wait_for_notifications(site, proposed, read=1)
    assert wait_for_notifications(site, proposed) == {agent.principal: "Vetoed: Create Customer"}


def test_email_has_link_without_amounts_or_markup(site):
    agent = site.create_agent(site.create_user(*OWNER_ROLES))
    attach_step = {"op": "attach", "doctype": "Sales Invoice", "name": {"step": 1}}
    with site.override_values("Wall Settings", "Wall Settings", email_notices=1):
        proposed = agent.propose(
            build_sale_step(qty=7), attach_step | {"file_name": "a<b>&c.txt", "content": "x"}
        )
        wait_until(lambda: get_queued_emails(site, agent.principal))
    (mail,) = get_queued_emails(site, agent.principal)
    body = mail.get_body(("html",)).get_content()
    assert mail["Subject"].startswith(f"{agent.name} asks you to confirm: Create and submit Sales Invoice")
    assert proposed["url"] in body
    assert "&amp;c.txt" in body
    assert "a<b>" not in body and "Acme" not in body and "USD" not in body


def test_preview_hides_amounts_without_read_permission(site, agent):
    proposed = agent.propose(build_sale_step(site.create_item(price=4321)))
    page = site.log_in(site.connection["users"]["admin"]).call_api("preview", proposed["registration"])
    assert (page["sentences"], page["may_confirm"]) == (["Create and submit Sales Invoice"], False)
    assert "4321" not in str(page["preview"]).replace(",", "")
