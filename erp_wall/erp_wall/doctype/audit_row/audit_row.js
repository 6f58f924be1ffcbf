frappe.ui.form.on("Audit Row", {
	async refresh(frm) {
		frm.disable_form();
		await erp_wall.load_styles();
		frm.get_field("explanation").$wrapper[0].replaceChildren(render_explanation(frm.doc));
	},
});

function render_explanation(row) {
	const { make_element, make_notice, make_collapsible, make_list, make_form_link } = erp_wall;
	const { verification_error, meaning } = row.__onload || {};
	const detail = parse_json(row.detail) || {};
	const documents = Array.isArray(detail.documents) ? detail.documents.filter((doc) => doc.doctype) : [];
	const links = [
		...(row.registration?.startsWith("WR-") ? [make_form_link("Write Registration", row.registration)] : []),
		...documents.map((doc) => make_form_link(doc.doctype, doc.name)),
	];
	return make_element(
		"div",
		"wall wall-preview",
		make_element("p", "wall-sentences", format_headline(row, detail)),
		verification_error && make_notice("failed", verification_error),
		(detail.message || meaning) && make_notice("warning", detail.message || __(meaning)),
		detail.message && meaning && make_element("p", "wall-aside", `${row.code}: ${__(meaning)}`),
		detail.withheld && make_notice("", __("Some details are left out, because of permissions.")),
		detail.reason && make_notice("", __("Reason: {0}", [detail.reason])),
		make_list(links, "wall-links"),
		row.event === "configure" &&
			!row.agent &&
			detail.action !== "accepted" &&
			render_changes(detail.changes || parse_json(row.arguments) || {}),
		detail.failures?.map((failure) => make_notice("failed", `${failure.check}: ${failure.message}`)),
		detail.totals && render_totals(detail),
		detail.how?.warning && make_notice("warning", detail.how.warning),
		detail.holds?.map((hold) => make_notice("held", __("Held by the check {0}", [hold.check]))),
		detail.sole_operator && make_notice("held", __("The principal signed this off, as the site's sole operator.")),
		detail.how && make_collapsible(__("How I got this"), render_tree(detail.how)),
		!detail.withheld &&
			(row.arguments || row.detail) &&
			make_collapsible(__("As Recorded"), render_stored_content(row)),
		!verification_error &&
			make_element(
				"p",
				"wall-aside mt-3",
				row.position
					? __("The signature is good, and the row is sealed at position {0}.", [row.position])
					: __("The signature is good. The row is not sealed yet.")
			)
	);
}

function render_stored_content(row) {
	const { make_element, make_description_list } = erp_wall;
	const entries = [
		[__("Arguments"), row.arguments],
		[__("Detail"), row.detail],
	];
	return make_description_list(
		entries.filter(([, text]) => text).map(([label, text]) => [label, make_element("pre", "", text)]),
		"wall-changes"
	);
}

function format_headline(row, detail) {
	const agent = row.agent || __("an unknown caller");
	const person = row.person || row.principal;
	if (row.event === "configure" && !row.agent) {
		const subject = [person, __(detail.doctype || ""), detail.name === detail.doctype ? "" : detail.name];
		const headlines = { created: __("{0} created {1} {2}", subject), deleted: __("{0} deleted {1} {2}", subject) };
		headlines.accepted = __("{0} accepted the drift that was listed", subject);
		return headlines[detail.action] || __("{0} changed {1} {2}", subject);
	}
	if (row.event === "oauth_consent" && row.agent)
		return __("{0} let a program at {1} act as {2}", [person, detail.callback_host, agent]);
	if (row.event === "oauth_consent") return __("No program was connected for {0}", [person]);
	if (row.event === "oauth_end") return __("A connection of {0} ended: {1}", [agent, __(detail.why)]);
	if (row.status === "Vetoed") return __("{0} vetoed a write that {1} proposed", [person, agent]);
	if (row.status && row.verdict === "rejected")
		return __("A write that {0} proposed ended as {1}", [agent, __(row.status)]);
	if (!row.agent && row.person) return __("{0} ran {1}", [person, row.event]);
	return {
		released: __("The wall answered {0} for {1}", [row.event, agent]),
		rejected: __("The wall refused {0} for {1}", [row.event, row.person || agent]),
		confirm_required: __("{0} proposed a write, for {1} to confirm", [agent, row.principal]),
		held: __("A write that {0} proposed was held for an approver", [agent]),
		landed: __("A write that {0} proposed was confirmed by {1} and applied", [agent, person]),
	}[row.verdict];
}

function render_totals({ metric, company, period, currency, totals }) {
	const amounts = Object.entries(totals).map(([name, value]) => [
		__(frappe.unscrub(name)),
		typeof value === "number" ? erp_wall.format_decimal(value, 2) : (value ?? "–"),
	]);
	const context = [
		metric,
		company,
		Object.values(period)
			.map((day) => frappe.datetime.str_to_user(day))
			.join(" – "),
		currency,
	];
	return [erp_wall.make_element("p", "wall-aside", context.join(" · ")), erp_wall.make_description_list(amounts)];
}

function render_changes(changes) {
	const format_list = (value) => [value ?? ""].flat().join(", ");
	const rows = Object.entries(changes).map(([field, change]) => ({
		cells: [
			frappe.unscrub(field),
			format_list(change.from ?? change.removed),
			format_list(change.to ?? change.added),
		],
	}));
	const columns = [__("Setting"), __("Before, or removed"), __("After, or added")].map((label) => ({ label }));
	return rows.length && erp_wall.make_table(columns, rows);
}

function render_tree(value, key = "") {
	const { make_element, make_list, make_description_list } = erp_wall;
	if (Array.isArray(value)) return make_list(value.map((item) => render_tree(item, key)));
	if (value && typeof value === "object") {
		return make_description_list(
			Object.entries(value).map(([name, item]) => [__(frappe.unscrub(name)), render_tree(item, name)]),
			"wall-changes"
		);
	}
	return make_element(/sql|query/.test(key) ? "pre" : "span", "", String(value ?? "–"));
}

function parse_json(text) {
	try {
		return JSON.parse(text);
	} catch {
		// Long arguments are truncated, and no longer valid JSON.
		return null;
	}
}
