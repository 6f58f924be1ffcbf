from pathlib import Path

import pytest
import yaml

import erp_wall
from erp_wall.core.data_files import read_entry_file, read_entry_files
from erp_wall.metrics.domain.metric_search import MetricMatcher
from erp_wall.metrics.domain.schema import Metric

DATA = Path(erp_wall.__file__).parent / "data"
ALIASES = {
    name: (name, *metric.aliases)
    for name, metric in read_entry_files((DATA / "metrics").glob("*.yaml"), Metric).items()
}
VOCABULARY = read_entry_file(DATA / "wording" / "questions.yaml", frozenset[str])
MATCHER = MetricMatcher(ALIASES, VOCABULARY)


def find_best_metric(question):
    return next(iter(MATCHER.find_metrics(question)), None)


@pytest.mark.parametrize("file", ["metric_questions.yaml", "metric_questions_fresh.yaml"])
def test_labelled_questions_match_expected_metric(file):
    questions = yaml.safe_load((Path(__file__).parents[2] / "data" / file).read_bytes())
    mismatches = [case for case in questions if find_best_metric(case["question"]) != case["metric"]]
    assert len(questions) >= 100 and sum(case["metric"] is None for case in questions) >= len(questions) / 5
    assert len(mismatches) <= 0.05 * len(questions), mismatches


@pytest.mark.parametrize("name", ALIASES)
def test_metric_is_found_by_name(name):
    assert find_best_metric(name) == name


@pytest.mark.parametrize(
    ("question", "metric"),
    [
        ("What do we owe?", "payables_aging"),
        ("What do they owe us?", "receivables_aging"),
        ("ＲＥＶＥＮＵＥ, please", "revenue"),
        ("recievables", "receivables_aging"),
        ("Revenue by salesperson", None),
        ("Revenue next month", None),
        ("Who takes the bins out?", None),
        ("?!", None),
    ],
)
def test_matcher_handles_direction_typos_and_unmodelled_subjects(question, metric):
    assert find_best_metric(question) == metric


def test_site_metric_can_match_unmodelled_subject():
    matcher = MetricMatcher(ALIASES | {"regional": ("$sales territory|region",)}, VOCABULARY)
    assert matcher.find_metrics("Sales by territory") == ["regional"]
    assert matcher.find_metrics("Sales by month")[0] == "revenue"
