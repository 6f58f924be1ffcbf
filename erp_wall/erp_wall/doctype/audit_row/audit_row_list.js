frappe.listview_settings["Audit Row"] = {
	hide_name_column: true,
	add_fields: ["verdict"],
	get_indicator({ verdict }) {
		const colours = {
			released: "blue",
			rejected: "red",
			confirm_required: "orange",
			held: "purple",
			landed: "green",
		};
		return [__(frappe.unscrub(verdict)), colours[verdict], `verdict,=,${verdict}`];
	},
	onload(list) {
		for (const [kind, label] of Object.entries({ csv: __("CSV"), jsonl: __("JSON Lines") })) {
			const download_export = () => open_url_post("/api/method/erp_wall.api.admin.export", { kind });
			list.page.add_inner_button(label, download_export, __("Export Audit Log"));
		}
	},
};
