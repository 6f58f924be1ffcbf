frappe.ui.form.on("Drift Review", {
	async refresh(frm) {
		frm.disable_save();
		const $wrapper = frm.get_field("findings").$wrapper.text(__("Checking the site…"));
		const { findings, fingerprint } = await frappe.xcall("erp_wall.api.cards.drift_findings");
		if (!findings.length) {
			$wrapper.text(__("The site is as it was last reviewed."));
			return;
		}
		const make_row = (tag, cells) => $("<tr>").append(cells.map((text) => $(`<${tag}>`).text(text)));
		const rows = findings.map(({ change, kind, name, detail }) =>
			make_row("td", [__(change), __(kind), name, detail]).toggleClass("text-danger", change === "broken")
		);
		const heading = make_row("th", [__("Change"), __("Kind"), __("Name"), __("Detail")]);
		$wrapper.empty().append($('<table class="table table-bordered">').append(heading, rows));

		const acceptable_count = findings.filter(({ change }) => change !== "broken").length;
		if (acceptable_count < findings.length) {
			const advice = __("What is broken is not served to agents until it is repaired or removed.");
			$wrapper.prepend($('<p class="text-danger">').text(advice));
		}
		if (acceptable_count && frm.perm[0].write) {
			frm.page.set_primary_action(__("Accept Changes"), async () => {
				await frappe.xcall("erp_wall.api.cards.accept_drift", { fingerprint });
				frm.reload_doc();
			});
		}
	},
});
