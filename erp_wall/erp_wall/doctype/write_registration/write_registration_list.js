frappe.listview_settings["Write Registration"] = {
	hide_name_column: true,
	onload(list) {
		list.page.add_inner_button(__("Inbox"), () => frappe.set_route("wall-inbox"));
	},
};
