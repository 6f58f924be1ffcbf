frappe.ui.form.on("Wall Connection", {
	refresh(frm) {
		frm.disable_form();
		const can_disconnect = frm.doc.person === frappe.session.user || frappe.user.has_role("Wall Manager");
		if (frm.doc.status !== "Ended" && can_disconnect) {
			frm.add_custom_button(__("Disconnect"), async () => {
				await frappe.xcall("erp_wall.api.oauth.disconnect", { connection: frm.doc.name });
				frm.reload_doc();
			});
		}
	},
});
