"""Creates agents with SQL accounts, and runs queries as them."""

from erp_wall.metrics import sql_accounts
from sandbox.shop import COMPANY

QUESTION = "What is the average discount by territory?"
REASON = "No metric splits by territory."
CARDS = ("Sales Invoice", "Customer", "Item", "Company", "GL Entry")


def create_sql_agent(site, login=None, surface=None, **settings):
    agent = site.create_agent(
        login, surface or site.create_surface(read=CARDS, metrics="revenue", companies=COMPANY), **settings
    )
    with site.run_as_admin():
        sql_accounts.create_accounts(agent.name)
    return agent


def request_ticket(agent, question=QUESTION):
    return agent.call("find_metric", question=question, why_none_fits=REASON)["ticket"]


def run_query(agent, query):
    return agent.call("run_sql", ticket=request_ticket(agent), query=query, assumptions="Drafts count.")
