frappe.ui.form.on("Wall Agent", {
	refresh(frm) {
		if (frm.is_new()) {
			// This form would create an agent with no key, and ask for no threshold.
			frappe.route_flags.replace_route = true;
			return frappe.set_route("wall-connect");
		}
		if (!frm.perm[0].write) return;
		erp_wall.load_styles();
		const call_admin_api = async (method, args) => {
			const result = await frappe.xcall(`erp_wall.api.admin.${method}`, { agent: frm.doc.name, ...args });
			frm.reload_doc();
			return result;
		};
		const show_secret = (title, content) => {
			const dialog = new frappe.ui.Dialog({ title, size: "large" });
			dialog.$body.append(content);
			dialog.$wrapper.on("hidden.bs.modal", () => dialog.$body.empty());
			dialog.show();
		};
		const overlap_field = {
			fieldname: "overlap_hours",
			fieldtype: "Int",
			label: __("Hours for which the old key still works"),
			default: 24,
			description: __("Earlier keys keep their own overlap. If a key may have leaked, revoke the keys first."),
		};
		const rotate_key = async ({ overlap_hours }) =>
			show_secret(
				__("New Key"),
				erp_wall.render_issued_key(await call_admin_api("rotate_key", { overlap_hours: overlap_hours || 0 }))
			);
		const issue_host_key = async ({ overlap_hours }) => {
			const key = await call_admin_api("host_key", { overlap_hours: overlap_hours || 0 });
			const warning = erp_wall.make_notice(
				"warning",
				__("This is for the chat program. Keep it from the model.")
			);
			show_secret(__("New Host Key"), erp_wall.make_element("div", "wall", warning, erp_wall.make_copyable(key)));
		};
		const revoke_keys = () =>
			call_admin_api("revoke_keys").then(() => frappe.show_alert(__("The keys are revoked.")));

		frm.add_custom_button(
			__("Rotate Key"),
			() => frappe.prompt(overlap_field, rotate_key, __("Rotate Key"), __("Rotate")),
			__("Keys")
		);
		if (frm.doc.channel === "host") {
			frm.add_custom_button(
				__("New Host Key"),
				() => frappe.prompt(overlap_field, issue_host_key, __("New Host Key"), __("Create")),
				__("Keys")
			);
		}
		frm.add_custom_button(
			__("Revoke Keys"),
			() => frappe.confirm(__("Every key of this agent stops working at once. Go on?"), revoke_keys),
			__("Keys")
		);
		if (frm.doc.tripped) {
			frm.set_intro(__("Too many refusals in a row stopped this agent. The audit log has the reasons."), "red");
			frm.add_custom_button(__("Reset Breaker"), () => call_admin_api("reset_breaker"));
		}
		if (frappe.model.can_read("Audit Row")) {
			frm.add_custom_button(__("Audit Log"), () =>
				frappe.set_route("List", "Audit Row", { agent: frm.doc.name })
			);
		}
	},
});
