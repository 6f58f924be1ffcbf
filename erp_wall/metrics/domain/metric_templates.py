"""Renders a metric's templates into SQL statements.

A template receives the selected option and whether a param was given, never a value. Values reach the
database only as bound `:names`, so none can be interpolated.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import FileSystemLoader, StrictUndefined, Template, TemplateError, meta
from jinja2.sandbox import SandboxedEnvironment

from erp_wall.core import refusal_codes
from erp_wall.core.sql_parser import strip_leading_comments
from erp_wall.metrics.domain.schema import Metric

SHARED_IMPORT = '{% import "books.sql" as books with context %}'
JINJA = SandboxedEnvironment(
    loader=FileSystemLoader(Path(__file__).parents[2] / "data" / "metrics"),
    undefined=StrictUndefined,
    auto_reload=False,
)
TOKEN = re.compile(
    r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|--\s[^\n]*"""
    r"|`tab(?P<table>[^`]+)`|\btab(?P<short_table>[A-Z]\w*)|:(?P<name>[a-z_]\w*)|(?P<word>\w+)"
)
TemplateContext = Mapping[str, Any]


class Statement(NamedTuple):
    # In the driver's form, with %(name)s for each of `names`.
    sql: str
    names: frozenset[str]
    doctypes: frozenset[str]
    words: frozenset[str]

    @property
    def is_select(self) -> bool:
        """Return True for a SELECT. This only improves the error: the read-only session prevents writes."""
        return strip_leading_comments(self.sql).lstrip("( \n").lower().startswith(("select", "with"))


def build_template_context(
    metric: Metric, values: Mapping[str, Any], perpetual: bool, has_read_role: Callable[[str], bool]
) -> TemplateContext:
    """Return the template variables for `metric`: the option or presence of each of `values`, not its value."""
    context = {
        name: values.get(name) if param.options else values.get(name) is not None
        for name, param in metric.params.items()
    }
    return context | {"perpetual": perpetual, "may": has_read_role}


def render_template(template: str, context: TemplateContext) -> str:
    try:
        # The result of `may` depends on the user, so a template that calls it is not cached.
        if "may" in template:
            return _compile_template(template).render(context).strip()
        return _render_cached(template, tuple(item for item in context.items() if item[0] != "may"))
    except (TemplateError, TypeError) as error:
        raise refusal_codes.BAD_DATA_FILE(f"A template of this metric is invalid: {error}.") from None


def render_statement(template: str, context: TemplateContext) -> Statement:
    return _parse_statement(render_template(template, context))


def get_metric_doctypes(metric: Metric) -> frozenset[str]:
    """Return the doctypes that `metric` can read or take as a link param, for any combination of params."""
    templates = (metric.sql, metric.ledger, *metric.lists.values())
    options = tuple((name, param.options) for name, param in metric.params.items())
    # Doctypes in `consults` need no read permission, so restrictions on them are ignored too.
    return _get_template_doctypes(templates, options).difference(metric.consults) | frozenset(
        metric.links.values()
    )


@lru_cache(maxsize=256)
def _get_template_doctypes(
    templates: tuple[str, ...], options: tuple[tuple[str, tuple[str, ...]], ...]
) -> frozenset[str]:
    contexts = []
    for is_given in (True, False):
        base = {name: choices[0] if choices else is_given for name, choices in options}
        base |= {"perpetual": True, "may": lambda doctype: True}  # type: ignore[dict-item]
        contexts += [base, *(base | {name: choice} for name, choices in options for choice in choices)]
    doctype_sets = (
        render_statement(template, context).doctypes for template in templates for context in contexts
    )
    return frozenset[str]().union(*doctype_sets)


@lru_cache(maxsize=512)
def compile_expression(source: str) -> tuple[Callable[..., Any], frozenset[str]]:
    """Compile the formula `source`. Return the callable and the names of its variables."""
    try:
        names = meta.find_undeclared_variables(JINJA.parse(f"{{{{ {source} }}}}"))
        return JINJA.compile_expression(source), frozenset(names)
    except TemplateError as error:
        raise refusal_codes.BAD_DATA_FILE(f"The formula {source!r} is invalid: {error}.") from None


@lru_cache(maxsize=1024)
def _render_cached(template: str, context: tuple[tuple[str, Any], ...]) -> str:
    return _compile_template(template).render(dict(context)).strip() if "{" in template else template.strip()


@lru_cache(maxsize=1024)
def _compile_template(template: str) -> Template:
    return JINJA.from_string(SHARED_IMPORT + template)


@lru_cache(maxsize=1024)
def _parse_statement(sql: str) -> Statement:
    tokens = list(TOKEN.finditer(sql))

    def collect_groups(*groups: str) -> frozenset[str]:
        return frozenset(token[group] for token in tokens for group in groups if token[group])

    driver_sql = TOKEN.sub(
        lambda token: f"%({token['name']})s" if token["name"] else token[0], sql.replace("%", "%%")
    )
    words = frozenset(word.lower() for word in collect_groups("word"))
    return Statement(driver_sql, collect_groups("name"), collect_groups("table", "short_table"), words)
