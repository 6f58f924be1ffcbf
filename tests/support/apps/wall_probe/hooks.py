app_name = "wall_probe"
app_title = "Wall Probe"
app_publisher = "ERP Wall contributors"
app_description = "Injects faults for ERP Wall's tests"
app_email = ""
app_license = "GPL-3.0"

before_request = [
    "wall_probe.later_release.install",
    "wall_probe.fault_injection.install",
    "wall_probe.disabled_checks.install",
]
doc_events = {"Customer": {"on_update": "wall_probe.side_effects.on_customer_update"}}
permission_query_conditions = {"Brand": "wall_probe.side_effects.write_on_read"}
extend_doctype_class = {"Supplier": ["wall_probe.side_effects.SideEffectController"]}
after_request = ["wall_probe.side_effects.restore_client_cache"]
