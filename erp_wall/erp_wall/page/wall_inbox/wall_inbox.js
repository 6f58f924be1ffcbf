frappe.pages["wall-inbox"].on_page_load = (wrapper) => {
	const { make_element, call_api, make_notice } = erp_wall;
	const REGISTRATION = "Write Registration";
	const SELECT_LABEL = __("Select", null, "Write Registration");
	const page = frappe.ui.make_app_page({ parent: wrapper, title: __("Inbox"), single_column: true });
	const list = make_element("div", "wall wall-entries");
	const pane = make_element("div", "wall-pane");
	const confirmation = new erp_wall.Confirmation(pane, { open_registration, on_decision: load_entries });
	const selected_names = new Set();
	let entries = [];
	let total = 0;
	let latest_request;

	async function load_entries() {
		const cached_sentences = new Map(entries.map((entry) => [entry.registration, entry.sentences]));
		const request = (latest_request = call_api("inbox.waiting", { known: [...cached_sentences.keys()] }));
		const [inbox] = await Promise.all([request, erp_wall.load_styles()]);
		if (request !== latest_request) return;
		if (inbox.code) return list.replaceChildren(make_notice("failed", inbox.message));
		entries = inbox.entries.map((entry) => ({
			...entry,
			sentences: entry.sentences || cached_sentences.get(entry.registration),
		}));
		total = inbox.total;
		[...selected_names].filter((name) => get_index(name) < 0).forEach((name) => selected_names.delete(name));
		render_list();
		// Never replace an open registration, which the person may be about to confirm.
		if (!confirmation.name && entries.length && pane.offsetParent) open_registration(entries[0].registration);
	}

	const get_index = (name) => entries.findIndex((entry) => entry.registration === name);

	async function open_registration(name) {
		if (!pane.offsetParent) return frappe.set_route("Form", REGISTRATION, name);
		const rendering = confirmation.show(name);
		render_list();
		list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
		await rendering;
	}

	function open_adjacent(offset) {
		const next = entries[Math.max(0, get_index(confirmation.name) + offset)];
		if (next) open_registration(next.registration);
	}

	function set_selected(names, is_selected) {
		names
			.filter((name) => get_index(name) >= 0)
			.forEach((name) => selected_names[is_selected ? "add" : "delete"](name));
		render_list();
	}

	function make_checkbox(names, label) {
		const checkbox = Object.assign(make_element("input"), {
			type: "checkbox",
			ariaLabel: label,
			checked: names.every((name) => selected_names.has(name)),
		});
		checkbox.addEventListener("change", () => set_selected(names, checkbox.checked));
		return checkbox;
	}

	function render_entry(entry) {
		const origin = entry.own ? entry.agent : __("{0}, for {1}", [entry.agent, entry.principal]);
		const held_badge =
			entry.status === "Held" &&
			make_element(
				"span",
				"indicator-pill no-indicator-dot purple mr-2",
				entry.own ? __("Held") : __("To sign off")
			);
		const link = make_element(
			"a",
			"",
			make_element("div", "", entry.sentences.join("; ")),
			make_element(
				"div",
				"wall-aside",
				held_badge,
				`${origin} · ${frappe.datetime.prettyDate(entry.proposed_at)}`
			)
		);
		link.href = frappe.utils.get_form_link(REGISTRATION, entry.registration);
		$(link).on(
			"click",
			(event) => event.ctrlKey || event.metaKey || (open_registration(entry.registration), false)
		);
		const node = make_element("div", "wall-entry", make_checkbox([entry.registration], SELECT_LABEL), link);
		node.ariaCurrent = entry.registration === confirmation.name;
		return node;
	}

	function render_list() {
		const count_label =
			total > entries.length
				? __("The newest {0} of {1} waiting", [entries.length, total])
				: __("{0} waiting", [total]);
		const select_all = make_element(
			"label",
			"wall-aside",
			make_checkbox(
				entries.map((entry) => entry.registration),
				__("Select All")
			),
			count_label
		);
		const get_focusable = () => [...list.querySelectorAll("input, a")];
		const focused_index = get_focusable().indexOf(document.activeElement);
		list.replaceChildren(
			...(entries.length
				? [select_all, ...entries.map(render_entry)]
				: [make_element("p", "", __("Nothing is waiting for you."))])
		);
		get_focusable()[focused_index]?.focus({ preventScroll: true });
		page.clear_actions();
		if (!selected_names.size) return;
		page.set_primary_action(__("Confirm {0}", [selected_names.size]), confirm_selected);
		page.set_secondary_action(__("Veto {0}", [selected_names.size]), veto_selected);
	}

	async function run_sequentially(names, action) {
		const results = [];
		frappe.dom.freeze();
		for (const registration of names) results.push(await action(registration));
		frappe.dom.unfreeze();
		return results;
	}

	function get_exclusion_reason(page_data) {
		if (page_data.code) return page_data.message;
		if (!(page_data.may_confirm || page_data.may_sign_off)) return page_data.say;
		if (page_data.acknowledgements?.length) return __("Left waiting: it has a box to tick, so open it by itself.");
	}

	// The summary of an update omits the changed values, so its details start expanded.
	function render_details(page_data) {
		const details = erp_wall.make_collapsible(
			__("Details"),
			erp_wall.render_evidence(page_data.evidence),
			erp_wall.render_effects(page_data)
		);
		details.open = Boolean(page_data.preview.documents?.some((doc) => doc.step && doc.action !== "created"));
		return [erp_wall.render_warnings(page_data), details];
	}

	// Repeat every summary and warning, so that a bulk confirmation shows as much as a single one.
	async function confirm_selected() {
		const pages = await run_sequentially([...selected_names], (registration) =>
			call_api("preview", { registration })
		);
		const confirmable_names = pages
			.filter((page_data) => !get_exclusion_reason(page_data))
			.map((page_data) => page_data.registration);
		const render_summary = (page_data) =>
			make_element(
				"div",
				"",
				make_element("strong", "", page_data.sentences?.join("; ")),
				get_exclusion_reason(page_data)
					? make_notice("failed", get_exclusion_reason(page_data))
					: render_details(page_data)
			);
		const dialog = new frappe.ui.Dialog({ title: __("Confirm Several"), size: "large" });
		dialog.$body.append(make_element("div", "wall wall-batch", pages.map(render_summary)));
		if (confirmable_names.length)
			dialog.set_primary_action(
				__("Confirm {0}", [confirmable_names.length]),
				() => (dialog.hide(), submit_decisions("confirm", confirmable_names))
			);
		dialog.show();
	}

	function veto_selected() {
		const names = [...selected_names];
		erp_wall.prompt_for_reason(__("Veto {0}", [names.length]), ({ reason }) =>
			submit_decisions("veto", names, { reason })
		);
	}

	async function submit_decisions(method, names, args = {}) {
		const sentences = names.map((name) => entries[get_index(name)]?.sentences.join("; ") || name);
		const results = await run_sequentially(names, (registration) => call_api(method, { registration, ...args }));
		const render_result = (result, i) =>
			make_element(
				"div",
				"",
				make_element("strong", "", sentences[i]),
				make_notice(result.code ? "failed" : result.status.toLowerCase(), result.say || result.message)
			);
		const dialog = new frappe.ui.Dialog({ title: __("Results", null, "Write Registration") });
		dialog.$body.append(make_element("div", "wall wall-batch wall-results", results.map(render_result)));
		dialog.show();
		selected_names.clear();
		if (names.includes(confirmation.name)) confirmation.show(confirmation.name);
		await load_entries();
	}

	const add_shortcut = confirmation.bind_keys(page);
	add_shortcut("j", __("Next"), () => open_adjacent(1));
	add_shortcut("k", __("Previous"), () => open_adjacent(-1));
	add_shortcut("x", SELECT_LABEL, () => set_selected([confirmation.name], !selected_names.has(confirmation.name)));
	add_shortcut("shift+c", __("Confirm the selected"), () => selected_names.size && confirm_selected());
	add_shortcut("shift+v", __("Veto the selected"), () => selected_names.size && veto_selected());
	page.add_menu_item(__("All Registrations"), () => frappe.set_route("List", REGISTRATION));
	page.add_menu_item(__("Keyboard Shortcuts"), frappe.ui.keys.show_keyboard_shortcut_dialog);
	page.main.append(make_element("div", "wall-inbox", list, pane));

	const reload_if_visible = () => list.offsetParent && load_entries();
	frappe.realtime.on("erp_wall_status", frappe.utils.debounce(reload_if_visible, 200));
	// Events that were sent while the connection was down are lost.
	frappe.realtime.on("connect", reload_if_visible);
	window.addEventListener("focus", reload_if_visible);
	wrapper.on_page_show = load_entries;
};
