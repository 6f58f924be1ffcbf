frappe.ui.form.on("Wall Surface", {
	refresh(frm) {
		if (frm.is_new()) return;
		frm.add_custom_button(__("Download Skill"), () =>
			window.open(`/api/method/erp_wall.api.cards.skill?surface=${encodeURIComponent(frm.doc.name)}`)
		);
	},
	// With a role here, people create their own agents, and none of them is asked for a threshold.
	async after_save(frm) {
		if (!frm.doc.oauth_roles?.length) return;
		const fields = await frappe.xcall("erp_wall.api.admin.get_threshold_fields");
		if (!fields.length) return;
		const save_thresholds = (values) =>
			frappe.xcall("erp_wall.api.admin.set_missing_thresholds", {
				thresholds: erp_wall.get_thresholds(fields, values),
			});
		const dialog = new frappe.ui.Dialog({
			title: __("Approval Threshold"),
			fields,
			primary_action_label: __("Save"),
			primary_action: (values) => save_thresholds(values).then(() => dialog.hide()),
		});
		dialog.show();
	},
});
