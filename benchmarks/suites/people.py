"""How much longer a person's requests take while agents load the site, and how many fail."""

import itertools
import json
import secrets
import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import frappe

from benchmarks.harness import BUDGETS, UNLIMITED, BenchmarkHarness
from sandbox import SandboxError
from sandbox.clients import AgentClient, DeskClient
from sandbox.shop import COMPANY, STORES

MAX_DELAY_SECONDS = 1.0
STEP_COUNT, CLIENT_COUNT, ROUND_COUNT, IDLE_SAMPLE_COUNT = 60, 16, 3, 8
PROPOSAL_LOAD_SECONDS = 8
RETRY_DELAY_SECONDS, THINK_SECONDS = 0.5, 0.5
AGENT_ITEM, PERSON_ITEM = "PEOPLE-AGENT", "PEOPLE-PERSON"
HEADING = (
    "| Load | Request | Samples | Idle, ms | Median, ms | Worst, ms | Failed | |\n"
    "|---|---|---:|---:|---:|---:|---:|---|"
)
# Returns whether the request succeeded.
Request = Callable[[], bool]
# Prepares a load, untimed, and returns the function that runs it and counts its outcomes.
Load = Callable[[], Callable[[], Counter[str]]]


def generate_report(harness: BenchmarkHarness) -> Iterator[str]:
    """Yield the lines of a table of its own: the target is a worst case, not a ratio of medians."""
    principal = harness.connection["users"]["owner"]["email"]
    keys = harness.stack.execute("benchmarks.suites.people.set_up_site", principal).split()[-CLIENT_COUNT:]
    person = DeskClient(harness.stack.url, **harness.connection["users"]["controller"])

    def build_requests(item: str) -> dict[str, Request]:
        return {
            "Sales Invoice": partial(_submit_document, person, "Sales Invoice", item),
            "Delivery Note": partial(_submit_document, person, "Delivery Note", item),
            "ping": lambda: person.http.get(f"{person.url}/api/method/ping").ok,
        }

    other_items, same_items = build_requests(PERSON_ITEM), build_requests(AGENT_ITEM)
    del same_items["ping"]
    dry_run = partial(_prepare_dry_run, harness)
    one_agent = partial(_prepare_proposals, harness, keys[:1] * CLIENT_COUNT)
    many_agents = partial(_prepare_proposals, harness, keys)
    # The last value tells whether MAX_DELAY_SECONDS applies. No failure is accepted under any load.
    scenarios: list[tuple[str, Load, dict[str, Request], bool]] = [
        (f"{STEP_COUNT}-step dry run", dry_run, other_items, True),
        (f"{CLIENT_COUNT} proposals, one agent", one_agent, other_items, True),
        (f"{CLIENT_COUNT} proposals, {CLIENT_COUNT} agents", many_agents, other_items, True),
        (f"{STEP_COUNT}-step dry run, same item", dry_run, same_items, False),
        (f"{STEP_COUNT}-step apply", partial(_prepare_apply, harness), other_items, False),
    ]
    # Warms every worker, for the agents and for the person.
    many_agents()()
    idle_seconds = {
        name: statistics.median(
            [_time_request(request)[0] for _ in range(2 * IDLE_SAMPLE_COUNT)][IDLE_SAMPLE_COUNT:]
        )
        for name, request in other_items.items()
    }
    yield f"\n{HEADING}"
    notes = []
    for load_name, load, requests, has_delay_target in scenarios:
        samples, outcomes = _measure_under_load(load, requests)
        notes.append(f"{load_name}: {', '.join(f'{count} {name}' for name, count in outcomes.most_common())}")
        for name, results in samples.items():
            durations = [seconds for seconds, _ in results]
            failure_count = sum(not succeeded for _, succeeded in results)
            is_late = has_delay_target and max(durations) - idle_seconds[name] > MAX_DELAY_SECONDS
            figures = (idle_seconds[name], statistics.median(durations), max(durations))
            cells = (load_name, name, len(results), *(round(seconds * 1000) for seconds in figures))
            # A load that was only ever refused shows nothing.
            is_starved = has_delay_target and outcomes.keys() == {"busy"}
            verdict = "MISSED" if failure_count or is_late or is_starved else "met"
            yield f"| {' | '.join(map(str, cells))} | {failure_count} | {verdict} |"
    yield "\n".join(["\nThe agents' outcomes", *notes])


def set_up_site(principal: str) -> None:
    """Run on the site: stock two items, and print the keys of CLIENT_COUNT new agents of `principal`."""
    from erp_wall.access import provisioning

    for code in (AGENT_ITEM, PERSON_ITEM):
        item = {"item_code": code, "item_group": "Hand Tools", "stock_uom": "Nos"}
        defaults = [{"company": COMPANY, "default_warehouse": STORES}]
        frappe.get_doc(doctype="Item", item_defaults=defaults, **item).insert()
        price = {"item_code": code, "price_list": "Standard Selling", "price_list_rate": 10}
        frappe.get_doc(doctype="Item Price", **price).insert()
        rows = [{"item_code": code, "qty": 10**5, "basic_rate": 4, "t_warehouse": STORES}]
        receipt = {"company": COMPANY, "stock_entry_type": "Material Receipt", "items": rows}
        frappe.get_doc(doctype="Stock Entry", **receipt).insert().submit()
    for index in range(CLIENT_COUNT):
        print(
            provisioning.add_agent(f"load-{index}", principal, "general", **dict.fromkeys(BUDGETS, UNLIMITED))
        )


def _measure_under_load(
    load: Load, requests: dict[str, Request]
) -> tuple[dict[str, list[tuple[float, bool]]], Counter[str]]:
    """Send `requests` in turn for as long as `load` runs. Each round starts with a different request."""
    samples: dict[str, list[tuple[float, bool]]] = {name: [] for name in requests}
    outcomes = Counter[str]()
    for round_index in range(ROUND_COUNT):
        names = itertools.islice(itertools.cycle(requests), round_index, None)
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(load())
            time.sleep(THINK_SECONDS)
            for name in names:
                samples[name].append(_time_request(requests[name]))
                time.sleep(THINK_SECONDS)
                if running.done():
                    break
        outcomes += running.result()
    return samples, outcomes


def _time_request(request: Request) -> tuple[float, bool]:
    started_at = time.perf_counter()
    succeeded = request()
    return time.perf_counter() - started_at, succeeded


def _build_sale(item: str) -> dict[str, Any]:
    rows = [{"item_code": item, "qty": 1}]
    return {"customer": "Acme Trading", "po_no": secrets.token_hex(6), "items": rows}


def _build_steps(step_count: int) -> list[dict[str, Any]]:
    doctypes = itertools.islice(itertools.cycle(("Sales Invoice", "Delivery Note")), step_count)
    return [
        {"op": "create", "doctype": doctype, "values": _build_sale(AGENT_ITEM), "submit": True}
        for doctype in doctypes
    ]


def _submit_document(person: DeskClient, doctype: str, item: str) -> bool:
    """Submit as Desk's form does."""
    document = json.dumps({"doctype": doctype, **_build_sale(item)})
    return person.post("frappe.desk.form.save.savedocs", doc=document, action="Submit").ok


def _get_outcome(reply: dict[str, Any]) -> str:
    outcome = str(reply.get("code") or reply["verdict"])
    if outcome not in ("confirm_required", "landed", "busy"):
        raise SandboxError(f"The load was refused: {reply}")
    return outcome


def _prepare_dry_run(harness: BenchmarkHarness) -> Callable[[], Counter[str]]:
    return lambda: Counter([_get_outcome(harness.agents["clerk"].propose(*_build_steps(STEP_COUNT)))])


def _prepare_apply(harness: BenchmarkHarness) -> Callable[[], Counter[str]]:
    registration = harness.call("propose_write", steps=_build_steps(STEP_COUNT))["registration"]
    acknowledged_keys = [
        entry["key"] for entry in harness.owner.call_api("preview", registration)["acknowledgements"]
    ]
    return lambda: Counter(
        [_get_outcome(harness.owner.call_api("confirm", registration, acknowledged=acknowledged_keys))]
    )


def _prepare_proposals(harness: BenchmarkHarness, keys: list[str]) -> Callable[[], Counter[str]]:
    """One client for each of `keys` proposes for PROPOSAL_LOAD_SECONDS, and retries after `busy`."""
    barrier = threading.Barrier(len(keys))

    def propose_repeatedly(key: str) -> Counter[str]:
        client, outcomes = AgentClient(harness.stack.url, key), Counter[str]()
        barrier.wait()
        deadline = time.monotonic() + PROPOSAL_LOAD_SECONDS
        while time.monotonic() < deadline:
            outcome = _get_outcome(client.propose(*_build_steps(10)))
            outcomes[outcome] += 1
            time.sleep(RETRY_DELAY_SECONDS if outcome == "busy" else 0)
        return outcomes

    def run_clients() -> Counter[str]:
        with ThreadPoolExecutor(len(keys)) as pool:
            return sum(pool.map(propose_repeatedly, keys), Counter[str]())

    return run_clients
