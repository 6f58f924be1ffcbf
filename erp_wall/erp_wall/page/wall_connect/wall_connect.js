frappe.pages["wall-connect"].on_page_load = (wrapper) => {
	const { make_element, make_button, make_form_link } = erp_wall;
	const page = frappe.ui.make_app_page({ parent: wrapper, title: __("Connect an Agent"), single_column: true });
	const body = make_element("div", "wall-page");
	page.main.append(body);

	async function show_form() {
		const threshold_fields = await frappe.xcall("erp_wall.api.admin.get_threshold_fields");
		const parent = make_element("div", "wall-fields");
		const user_filters = { user_type: "System User", enabled: 1, name: ["!=", "Administrator"] };
		const fields = [
			{
				fieldname: "agent",
				fieldtype: "Data",
				label: __("Name"),
				reqd: 1,
				description: __("People see it on each write that it proposes. For example: sales-clerk."),
			},
			{
				fieldname: "principal",
				fieldtype: "Link",
				options: "User",
				label: __("Acts For"),
				reqd: 1,
				only_select: true,
				filters: user_filters,
				description: __("It reads with this person's permissions, and this person confirms its writes."),
			},
			{
				fieldname: "surface",
				fieldtype: "Link",
				options: "Wall Surface",
				label: __("Surface"),
				reqd: 1,
				only_select: true,
				default: "general",
				description: __("The documents, operations, reports and metrics that it is offered."),
			},
			...threshold_fields,
		];
		const form = new frappe.ui.FieldGroup({ fields, body: $(parent), no_submit_on_enter: true });
		const create_button = make_button(__("Create the Agent"), "btn-primary", async () => {
			const values = form.get_values();
			if (!values) return;
			const { agent, principal, surface } = values;
			const thresholds = erp_wall.get_thresholds(threshold_fields, values);
			// Frappe shows the error, and the form keeps its values.
			frappe
				.xcall("erp_wall.api.admin.connect", { agent, principal, surface, thresholds })
				.then(show_key, () => {});
		});
		const oauth_hint = make_element(
			"p",
			"wall-aside mt-4",
			__(
				"Claude, ChatGPT and other programs that take only a URL need no key. Name a role under “Roles That May Connect” on a surface:"
			),
			" ",
			make_form_link("Wall Surface", "general", "general")
		);
		body.replaceChildren(parent, create_button, oauth_hint);
		form.make();
	}

	function show_key(credentials) {
		const settings_hint = make_element(
			"p",
			"wall-aside mt-4",
			__("Its writes wait in Desk for a person's click. Budgets, chat confirmation and keys:"),
			" ",
			make_form_link("Wall Agent", credentials.agent, credentials.agent)
		);
		const restart_button = make_button(__("Connect Another"), "btn-default btn-sm mt-2", show_form);
		body.replaceChildren(
			make_element(
				"div",
				"wall",
				make_element("p", "wall-sentences", __("{0} is ready to connect", [credentials.agent])),
				erp_wall.render_issued_key(credentials),
				settings_hint,
				restart_button
			)
		);
	}

	wrapper.on_page_show = () => erp_wall.load_styles().then(show_form);
	// Remove the key from the DOM when the user leaves the page.
	$(wrapper).on("hide", (event) => event.target === wrapper && body.replaceChildren());
};
