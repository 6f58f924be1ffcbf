"""Loads the site's metrics, and resolves metric names against a surface."""

from collections.abc import Mapping

from erp_wall.audit_log import site_files
from erp_wall.cards.domain.surface_schema import Surface
from erp_wall.core import refusal_codes
from erp_wall.core.fuzzy_match import match_name, suggest_names
from erp_wall.core.request_limits import quote_value
from erp_wall.core.verdicts import Json
from erp_wall.framework import data_loader
from erp_wall.metrics.domain.schema import Metric


def get_all_metrics() -> Mapping[str, Metric]:
    return data_loader.load_entries("metrics", Metric)


def check_files() -> None:
    """Raise if one of the site's metric files is invalid or missing."""
    data_loader.check_files("metrics", Metric)
    site_files.check_files_present(["metrics"])


def resolve_metric(surface: Surface, raw_name: str) -> tuple[str, Metric]:
    if not (name := match_name(raw_name, surface.metrics)):
        raise refusal_codes.OFF_SURFACE(
            f"This agent is offered no metric {quote_value(raw_name)}.",
            next="Use find_metric.",
            near=suggest_names(raw_name, surface.metrics),
        )
    if not (metric := get_all_metrics().get(name)):
        check_files()
        raise refusal_codes.NOT_CONFIGURED(
            f"The surface lists the metric {name}, which no data file defines."
        )
    return name, metric


def describe_metric(name: str, metric: Metric) -> Json:
    """Return the description and params of `metric`, as find_metric lists them."""
    params = (
        {"period": f"default {metric.default_period}"}
        if metric.time == "period"
        else {"as_of": "default today"}
    )
    for key, param in metric.params.items():
        parts = [
            "|".join(param.options) or param.doctype or param.type,
            param.about,
            "required" if param.required else "",
            "" if param.default_value is None else f"default {param.default_value}",
        ]
        params[key] = ", ".join(filter(None, parts))
    return {"metric": name, "description": metric.description, "params": params}
