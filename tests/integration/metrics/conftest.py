import pytest

from tests.support import metric_edge_cases
from tests.support.metric_edge_cases import MARCH, USD_FACTORY


@pytest.fixture(scope="module")
def run_metric(site, clerk):
    """Create the edge-case companies once, and return a function that calls run_metric on the USD one."""
    if not site.count_records("Company", name=USD_FACTORY.company):
        with site.run_as_admin():
            metric_edge_cases.create_companies()

    def call_metric(metric, period=MARCH, agent=clerk, **params):
        params = {"company": USD_FACTORY.company, "period": period} | params
        result = agent.call("run_metric", metric=metric, params=params)
        assert (result["verdict"], result.get("governed")) == ("released", True), result
        return result

    return call_metric
