frappe.listview_settings["Wall Agent"] = {
	add_fields: ["enabled", "tripped"],
	// The plain form would make an agent that has no key.
	primary_action: () => frappe.set_route("wall-connect"),
	get_indicator({ enabled, tripped }) {
		if (!enabled) return [__("Disabled"), "gray", "enabled,=,0"];
		return tripped ? [__("Tripped"), "red", "tripped,=,1"] : [__("Enabled"), "green", "enabled,=,1"];
	},
};
