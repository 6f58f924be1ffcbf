frappe.pages["wall-doctor"].on_page_load = (wrapper) => {
	const { make_element, make_notice } = erp_wall;
	const page = frappe.ui.make_app_page({ parent: wrapper, title: __("Doctor"), single_column: true });
	const body = make_element("div", "wall wall-page");
	const OUTCOMES = { failed: ["red", __("Failed")], warning: ["orange", __("Warning")], ok: ["green", __("Good")] };

	function render_finding({ outcome, check, message }) {
		const [colour, label] = OUTCOMES[outcome];
		return make_element(
			"div",
			"wall-check",
			make_element("span", `indicator-pill ${colour}`, label),
			make_element("strong", "", check),
			make_element("span", "", message)
		);
	}

	async function run_checks(repair = false) {
		await erp_wall.load_styles();
		body.replaceChildren(make_notice("", __("Testing each guard and verifying the audit log…")));
		const findings = await frappe.xcall("erp_wall.api.admin.examine", { repair }).catch(() => null);
		if (!findings) return body.replaceChildren(make_notice("failed", __("The checks could not run.")));
		const by_outcome = Object.keys(OUTCOMES).map((outcome) =>
			findings.filter((finding) => finding.outcome === outcome)
		);
		const failure_count = by_outcome[0].length;
		const summary = failure_count
			? make_notice(
					"failed",
					__("Failures: {0}. If a guard or the audit log failed, stop all agents.", [failure_count])
				)
			: make_notice("ok", __("No check failed."));
		body.replaceChildren(summary, ...by_outcome.flat().map(render_finding));
	}

	page.main.append(body);
	page.set_primary_action(__("Run Again"), () => run_checks());
	if (frappe.user.has_role("Wall Manager")) page.add_menu_item(__("Repair Executors' Roles"), () => run_checks(true));
	wrapper.on_page_show = () => run_checks();
};
