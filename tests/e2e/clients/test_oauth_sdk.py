"""Tests the OAuth flow of the official Python client, configured with only the URL."""

import asyncio
import json

import pytest
from mcp import Client
from mcp.client.oauth import BrowserAuth

from sandbox.clients import MCP_PATH
from sandbox.oauth_client import send_request, submit_consent


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_client_signs_in_refreshes_and_signs_out(site, oauth_user, mode):
    consent_urls = []

    def authorize_client(url):
        consent_urls.append(consent_url := send_request("GET", url).headers["Location"])
        send_request(
            "GET", submit_consent(oauth_user.desk, consent_url, oauth_user.surface).headers["Location"]
        )

    async def open_url(url):
        browser_tasks.append(asyncio.create_task(asyncio.to_thread(authorize_client, url)))

    async def read_customer(client):
        result = await client.call_tool("get_document", {"doctype": "Customer", "name": "Acme Trading"})
        return site.get_audit_row(json.loads(result.content[0].text)["receipt"])

    async def run_session():
        auth = BrowserAuth(f"SDK {mode}", open_url=open_url)
        async with Client(site.url + MCP_PATH, auth=auth, mode=mode) as client:
            first = await read_customer(client)
            site.execute_write(
                "UPDATE `tabWall Connection` SET access_until = creation WHERE agent = %s", first.agent
            )
            second = await read_customer(client)
        await auth.for_server(site.url + MCP_PATH).delete_tokens()
        return first, second

    browser_tasks = []
    for row in asyncio.run(asyncio.wait_for(run_session(), 120)):
        assert (row.verdict, row.principal) == ("released", oauth_user.login["email"])
    name = site.get_doc("Wall Connection", {"client_name": f"SDK {mode}", "person": row.principal}).name
    events = [
        (row.event, row.detail.get("grant_type")) for row in site.get_audit_rows(detail=("like", f"%{name}%"))
    ]
    assert len(consent_urls) == 1
    assert events == [
        ("oauth_consent", None),
        ("oauth_token", "authorization_code"),
        ("oauth_token", "refresh_token"),
        ("oauth_end", None),
    ]
