app_name = "erp_wall"
app_title = "ERP Wall"
app_publisher = "ERP Wall contributors"
app_description = "Lets an AI agent read ERPNext and propose writes that only a person can confirm"
app_email = ""
app_license = "GPL-3.0"
required_apps = ["frappe/erpnext"]

before_install = ["erp_wall.framework.versions.check_app_versions", "erp_wall.install.before_install"]
after_sync = "erp_wall.install.sync_site"
after_migrate = "erp_wall.install.sync_site"
before_uninstall = "erp_wall.install.before_uninstall"
after_uninstall = "erp_wall.install.after_uninstall"

add_to_apps_screen = [
    {
        "name": app_name,
        "title": app_title,
        "logo": "/assets/erp_wall/icons/desktop_icons/solid/erp_wall.svg",
        "route": "/desk/wall-inbox",
    }
]

# Frappe appends these to a form's or a page's own script, so they need no build and no request.
_preview_scripts = [f"public/js/{name}.js" for name in ("elements", "effects", "evidence", "preview")]
_connection_scripts = ["public/js/elements.js", "public/js/keys.js", "public/js/thresholds.js"]
doctype_js = {
    "Write Registration": _preview_scripts,
    "Wall Agent": _connection_scripts,
    "Wall Surface": "public/js/thresholds.js",
    "Audit Row": "public/js/elements.js",
}
page_js = {
    "wall-inbox": _preview_scripts,
    "wall-connect": _connection_scripts,
    "wall-doctor": "public/js/elements.js",
}

before_request = ["erp_wall.framework.process_wrappers.install_wrappers"]

# The authentication guard.
auth_hooks = ["erp_wall.access.authentication.authenticate_request"]
on_login = "erp_wall.access.authentication.reject_machine_login"
after_request = ["erp_wall.mcp_server.request_errors.after_request"]

# The permission guard.
has_permission = {
    "*": "erp_wall.access.write_guards.has_permission",
    "Write Registration": "erp_wall.proposals.permissions.has_permission",
}
permission_query_conditions = {"Write Registration": "erp_wall.proposals.permissions.get_query_conditions"}

# The hook guard. It does not rely on `validate`, which a flag skips.
_guard = "erp_wall.access.write_guards.guard_write"
_guard_with_workflow = [_guard, "erp_wall.operations.workflows.reject_self_approval"]
_child_row_guard = "erp_wall.audit_log.base_documents.reject_direct_child_write"
doc_events = {
    "*": {
        "before_insert": _guard,
        "before_validate": [*_guard_with_workflow, _child_row_guard],
        "before_cancel": _guard_with_workflow,
        "before_update_after_submit": _guard_with_workflow,
        "before_discard": _guard,
        "before_change": _guard,
        "before_rename": _guard,
        "on_change": _guard,
        "validate": "erp_wall.overrides.document.run_before_save",
        "on_trash": [_guard, _child_row_guard],
    },
    "Company": {"after_rename": "erp_wall.gate.company_settings.on_company_rename"},
    "Sales Invoice": {"validate": "erp_wall.overrides.invoice.align_due_date_with_schedule"},
    "Purchase Invoice": {"validate": "erp_wall.overrides.invoice.align_due_date_with_schedule"},
    "Transaction Deletion Record": {
        "validate": "erp_wall.overrides.transaction_deletion_record.prevent_mass_deletion",
        "before_update_after_submit": "erp_wall.overrides.transaction_deletion_record.prevent_mass_deletion",
    },
    "User": {
        "validate": "erp_wall.access.write_guards.guard_machine_user",
        "before_rename": "erp_wall.access.write_guards.guard_machine_user",
        "after_rename": "erp_wall.proposals.permissions.on_user_rename",
        "on_update": [
            "erp_wall.audit_log.roles.record_user_role_change",
            "erp_wall.access.connections.on_user_update",
        ],
    },
    "Has Role": {
        "on_update": "erp_wall.audit_log.roles.record_role_row_change",
        "on_trash": "erp_wall.audit_log.roles.record_role_row_change",
    },
}
# Deleting a company's transactions must not take its controls with them.
company_data_to_be_ignored = ["Approval Threshold", "Source Document"]
before_job = ["erp_wall.execution.job_grants.restore_write_grant"]

extend_doctype_class = {
    "Authorization Control": ["erp_wall.overrides.authorization_control.PrincipalAuthorizationMixin"],
    "Journal Entry": ["erp_wall.overrides.queued_submission.SynchronousSubmitMixin"],
    "Stock Reconciliation": ["erp_wall.overrides.queued_submission.SynchronousSubmitMixin"],
    "File": ["erp_wall.overrides.file_disk_access.DryRunFileMixin"],
}

scheduler_events = {
    "hourly": ["erp_wall.oauth.records.purge_expired_records"],
    "daily_long": ["erp_wall.health.doctor.run_health_checks"],
    "cron": {
        "* * * * *": [
            "erp_wall.audit_log.sealing.seal_rows",
            "erp_wall.proposals.decisions.expire_registrations",
            "erp_wall.audit_log.site_files.store_changes",
        ]
    },
}

# For the doctor: a validator for each kind of site file that only the self-tests read.
erp_wall_site_file_validators = {
    kind: f"erp_wall.selftest.site_files.validate_{kind}"
    for kind in ("samples", "scenarios", "gate_scenarios", "stage")
}

# Budgets outlive `bench clear-cache` and a migrate.
persistent_cache_keys = ["erp_wall:calls:", "erp_wall:rows:", "erp_wall:refusals:"]
