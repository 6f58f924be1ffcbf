frappe.ui.form.on("Wall Settings", {
	refresh(frm) {
		const { stop_agents, stop_writes } = frm.doc;
		const is_stopped = stop_agents || stop_writes;
		if (is_stopped)
			frm.set_intro(stop_agents ? __("All agents are stopped.") : __("All writes are stopped."), "red");
		if (!frm.perm[0].write) return;
		const make_save_handler = (values) => () => frm.set_value(values).then(() => frm.save());
		if (is_stopped) frm.add_custom_button(__("Resume"), make_save_handler({ stop_agents: 0, stop_writes: 0 }));
		if (!stop_agents)
			frm.add_custom_button(__("Stop All Agents"), make_save_handler({ stop_agents: 1 }))
				.removeClass("btn-default")
				.addClass("btn-danger");
	},
});
