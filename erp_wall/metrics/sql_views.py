"""Builds the views that run_sql queries: the surface's doctypes, restricted to what the principal may read."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import frappe
from frappe.model import table_fields

from erp_wall.access.agents import Agent
from erp_wall.access.company_scope import get_company_field, get_company_fields, has_owner_links
from erp_wall.access.reference_permissions import is_reference_doctype
from erp_wall.cards import registry
from erp_wall.cards.registry import Card
from erp_wall.cards.structure import Fields, is_table
from erp_wall.core import refusal_codes
from erp_wall.core.canonical import compute_digest
from erp_wall.metrics import sql_accounts
from erp_wall.metrics.permissions import TablePermissions

ROW_LINKS = ("parent", "parenttype", "parentfield", "docstatus")
TREE_BOUNDS = ("lft", "rgt")
# Holds the digest of each view's definition, so that only changed views are recreated.
DIGEST_VIEW = "wall_contents"
KEY_COLUMNS = ("`name`", "`parent`")


class RowSource(NamedTuple):
    source: str
    condition: str
    is_large: bool
    # For a child table without a company scope: its doctype, and the (parent, fieldname) pairs in the view.
    child: str | None = None
    parent_fields: Sequence[tuple[str, str]] = ()

    @property
    def is_masked(self) -> bool:
        return self.is_large and self.condition != "TRUE"


class ViewDefinition(NamedTuple):
    columns: Sequence[str]
    rows: RowSource


def is_sql_available(agent: Agent) -> bool:
    """Return True if `agent` has SQL accounts, and its principal has no User Permission except on Company.

    The views can restrict rows by company only.
    """
    return agent.name in sql_accounts.get_passwords() and not TablePermissions(
        agent.access
    ).user_permissions.keys() - {"Company"}


def sync_views(agent: Agent) -> dict[str, ViewDefinition]:
    """Create, replace and drop the views of `agent`, and return their definitions by name.

    This runs before every query, so the views follow the cards, the surface and the principal's
    permissions.
    """
    views = _build_view_definitions(TablePermissions(agent.access))
    selects = {name: _build_select(*view) for name, view in views.items()}
    digests = {name: compute_digest(select)[:16] for name, select in selects.items()}
    with sql_accounts.connect_as_view_owner(agent.name) as connection:
        cursor = connection.cursor()
        cursor.execute("SELECT GET_LOCK(DATABASE(), 30)")
        if not cursor.fetchone()[0]:
            raise refusal_codes.BUSY("The views are being rebuilt.")
        existing_names, stored_digests = _get_existing_views(cursor)
        if stored_digests != digests or existing_names != selects.keys():
            obsolete_names = {DIGEST_VIEW, *existing_names} - selects.keys()
            cursor.execute(f"DROP VIEW IF EXISTS {', '.join(map(_quote_identifier, obsolete_names))}")
            for name, select in selects.items():
                if name not in existing_names or stored_digests.get(name) != digests[name]:
                    cursor.execute(
                        f"CREATE OR REPLACE SQL SECURITY DEFINER VIEW {_quote_identifier(name)} AS {select}"
                    )
            cursor.execute(f"CREATE VIEW {DIGEST_VIEW} AS SELECT %s AS digests", [json.dumps(digests)])
    return views


def get_columns_to_materialize(view: ViewDefinition | None) -> Sequence[str]:
    """Return the columns of `view` if it excludes rows whose keys it leaves unmasked, and otherwise none."""
    if not view or not view.rows.is_masked:
        return ()
    if child := view.rows.child:
        filters = {"fieldtype": ("in", table_fields), "options": child}
        parent_fields = {
            parent_field
            for doctype, parent in (("DocField", "parent"), ("Custom Field", "dt"))
            for parent_field in frappe.get_all(doctype, filters, [parent, "fieldname"], as_list=True)
        }
        if parent_fields.issubset(view.rows.parent_fields):
            return ()
    return list(dict.fromkeys(view.columns))


def _get_existing_views(cursor: Any) -> tuple[set[str], dict[str, str]]:
    cursor.execute("SHOW TABLES")
    existing = {name for (name,) in cursor.fetchall()}
    if DIGEST_VIEW not in existing:
        return existing, {}
    cursor.execute(f"SELECT digests FROM {DIGEST_VIEW}")
    return existing - {DIGEST_VIEW}, json.loads(cursor.fetchone()[0])


def _build_view_definitions(permissions: TablePermissions) -> dict[str, ViewDefinition]:
    access, views = permissions.access, {}
    # A child table may have several parents. Its view has the columns that are visible in all of them.
    child_columns: dict[str, list[str]] = {}
    parent_fields = defaultdict(list)
    for card in _iter_unrestricted_cards(permissions):
        fields = access.get_fields(card)
        scope = _build_scope_condition(permissions, card.doctype, card.doctype)
        bounds = TREE_BOUNDS if card.meta.is_nested_set() else ()
        rows = RowSource(f"{_qualify_table(card.doctype)} t", scope, _is_transaction(card.doctype))
        views[f"tab{card.doctype}"] = ViewDefinition([*_get_column_names(fields), *bounds], rows)
        for table in filter(is_table, fields.values()):
            if frappe.get_meta(child := table.options).is_virtual or _depends_on_links(permissions, child):
                continue
            columns = _get_column_names(access.get_fields(card, table.fieldname))
            child_columns[child] = [name for name in child_columns.get(child, columns) if name in columns]
            parent_fields[child].append((card.doctype, table.fieldname))
    for child, columns in child_columns.items():
        views[f"tab{child}"] = ViewDefinition(
            [*columns, *ROW_LINKS], _build_child_source(permissions, child, parent_fields[child])
        )
    return views


def _iter_unrestricted_cards(permissions: TablePermissions) -> Iterator[Card]:
    # A has_permission hook runs per document, which a view cannot reproduce.
    permission_hooks = frappe.get_hooks("has_permission")
    for doctype in sorted(permissions.access.surface.readable if permissions.access.surface else ()):
        if (
            (card := registry.get_served_card(doctype))
            and not card.meta.issingle
            and doctype not in permission_hooks
            and permissions.has_read_role(doctype)
            and not permissions.get_row_restriction([doctype])
            and not _depends_on_links(permissions, doctype)
        ):
            yield card


def _depends_on_links(permissions: TablePermissions, doctype: str) -> bool:
    """Return True if access to a `doctype` row depends on linked documents, which a view cannot check."""
    lacks_company_field = permissions.access.companies and not get_company_field(doctype)
    return is_reference_doctype(doctype) or bool(lacks_company_field and has_owner_links(doctype))


def _get_column_names(fields: Fields) -> list[str]:
    return [name for name, field in fields.items() if not is_table(field)]


def _is_transaction(doctype: str) -> bool:
    meta = frappe.get_meta(doctype)
    return bool(meta.is_submittable or meta.in_create)


def _build_scope_condition(
    permissions: TablePermissions, doctype: str, permission_doctype: str, alias: str = "t"
) -> str:
    if (
        not permissions.access.companies
        and permissions.get_allowed_names("Company", [permission_doctype]) is None
    ):
        return "TRUE"
    # With the company left empty, a row that follows links may still belong to another one.
    empty_company = [] if permissions.access.companies and has_owner_links(doctype) else [""]
    companies = (
        ", ".join(map(_quote_literal, [*empty_company, *permissions.get_companies([permission_doctype])]))
        or "NULL"
    )
    conditions = [
        f"IFNULL({alias}.{_quote_identifier(field)}, '') IN ({companies})"
        for field in get_company_fields(doctype)
    ]
    return " AND ".join(conditions) or "TRUE"


def _build_child_source(
    permissions: TablePermissions, child: str, parent_fields: Sequence[tuple[str, str]]
) -> RowSource:
    """Return the row source for the `child` doctype, restricted to the rows of `parent_fields`.

    Each condition is on an expression, since MariaDB propagates a plain equality before it has checked it.
    """
    source, conditions, scopes = f"{_qualify_table(child)} t", [], set()
    for index, (parent, fieldname) in enumerate(parent_fields):
        alias, field_path = f"p{index}", _quote_literal(f"{parent}.{fieldname}")
        child_scope = _build_scope_condition(permissions, child, parent)
        parent_scope = _build_scope_condition(permissions, parent, parent, alias)
        condition = f"CONCAT(t.parenttype, '.', t.parentfield) = {field_path} AND {child_scope}"
        if parent_scope != "TRUE":
            source += f" LEFT JOIN {_qualify_table(parent)} {alias} ON {alias}.name = t.parent"
            condition += (
                f" AND {alias}.name IS NOT NULL AND STRCMP({alias}.name, t.parent) = 0 AND {parent_scope}"
            )
        conditions.append(condition)
        scopes |= {child_scope, parent_scope}
    is_large = any(_is_transaction(parent) for parent, _ in parent_fields)
    return RowSource(
        source, " OR ".join(conditions), is_large, child if scopes == {"TRUE"} else None, parent_fields
    )


def _build_select(columns: Sequence[str], rows: RowSource) -> str:
    """Return the SELECT of `columns` from `rows` that defines a view.

    MariaDB may evaluate a query's conditions on rows that the view excludes, and an error would disclose
    them. A LIMIT forces it to materialize the view first. Transaction tables are too large for that, so
    each of their columns except the join keys is NULL in excluded rows.
    """
    is_masked = rows.is_masked
    expressions = (
        f"IF({rows.condition}, t.{name}, NULL) AS {name}"
        if is_masked and name not in KEY_COLUMNS
        else f"t.{name}"
        for name in map(_quote_identifier, dict.fromkeys(columns))
    )
    limit = "" if is_masked or rows.condition == "TRUE" else f" LIMIT {2**62}"
    return f"SELECT {', '.join(expressions)} FROM {rows.source} WHERE {rows.condition}{limit}"


def _qualify_table(doctype: str) -> str:
    return f"{_quote_identifier(frappe.conf.db_name)}.{_quote_identifier(f'tab{doctype}')}"


def _quote_identifier(name: str) -> str:
    return "`{}`".format(name.replace("`", "``"))


def _quote_literal(text: str) -> str:
    return str(frappe.db.escape(text, percent=False))
