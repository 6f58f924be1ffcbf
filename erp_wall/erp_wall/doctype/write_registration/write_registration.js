frappe.ui.form.on("Write Registration", {
	onload(frm) {
		if (frm.confirmation) return;
		frm.confirmation = new erp_wall.Confirmation(frm.get_field("preview").$wrapper[0], {
			open_registration: (name) => frappe.set_route("Form", frm.doctype, name),
			on_decision: () => show_status(frm),
		});
		frm.confirmation.bind_keys(frm.page);
	},

	async refresh(frm) {
		frm.disable_form();
		await frm.confirmation.show(frm.doc.name);
		show_status(frm);
	},
});

// The page data has the status from the audit log. `frm.doc.status` may be older.
function show_status(frm) {
	const page = frm.confirmation.page;
	if (page?.registration !== frm.doc.name) return;
	frm.doc.status = page.status;
	frm.refresh_field("status");
	frm.toolbar.set_indicator();
}
