frappe.ui.form.on("Approval Threshold", {
	setup(frm) {
		frm.set_query("document_type", () => ({ filters: { is_submittable: 1 } }));
	},
});
