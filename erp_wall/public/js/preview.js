// Renders the confirmation page, for both the Write Registration form and the inbox.
(() => {
	const {
		make_element,
		make_button,
		make_form_link,
		make_section,
		make_collapsible,
		make_notice,
		make_list,
		call_api,
	} = erp_wall;
	const REGISTRATION = "Write Registration";

	const format_timestamp = (timestamp) => frappe.datetime.str_to_user(timestamp.slice(0, 19));

	const get_warning_messages = (page) => [
		...new Set([
			...page.findings.filter((finding) => finding.outcome !== "pass").map((finding) => finding.message),
			...page.cautions,
		]),
	];

	const can_viewer_decide = (page) => page?.may_confirm || page?.may_sign_off;
	const will_be_held = (page) => page.may_confirm && page.findings.some((finding) => finding.outcome === "hold");

	// `render_replacement` may return a node to show in place of a warning's notice.
	erp_wall.render_warnings = (page, render_replacement = () => null) => [
		page.obstacle && make_notice("failed", page.obstacle),
		get_warning_messages(page).map((text) => render_replacement(text) || make_notice("warning", text)),
	];

	erp_wall.prompt_for_reason = (title, on_submit) => {
		const reason = {
			fieldname: "reason",
			fieldtype: "Small Text",
			label: __("Reason (the agent can read it)"),
			length: 500,
			max_height: "6rem",
		};
		frappe.prompt(reason, on_submit, title, __("Veto"));
	};

	// A person proposes an undo, although the agent's executor applies it.
	function format_origin({ agent, principal, history: [first] }) {
		return first.person
			? __("Prepared by {0}, through the agent {1}", [first.person, agent])
			: __("Proposed by the agent {0}, for {1}", [agent, principal]);
	}

	function format_outcome(page) {
		if (page.may_sign_off) return __("{0} has confirmed this. It waits for your sign-off.", [page.principal]);
		// The links below name the written documents.
		return page.status === "Landed" ? __("Done. It has been written.") : page.say;
	}

	function render_history(page) {
		const was_held = page.history.some(({ status }) => status === "Held");
		const formatters = {
			Pending: () => format_origin(page),
			Held: (person) => __("Confirmed by {0}, and held", [person]),
			Landed: (person) =>
				was_held
					? __("Signed off by {0}, and applied", [person])
					: __("Confirmed by {0}, and applied", [person]),
			Vetoed: (person) => __("Vetoed by {0}", [person]),
		};
		const render_entry = ({ status, person, at }) =>
			make_element(
				"li",
				"",
				make_element("time", "", format_timestamp(at)),
				formatters[status]?.(person || page.principal) || __(status)
			);
		const expiry =
			page.expires_at &&
			make_element(
				"li",
				"",
				make_element("time", "", format_timestamp(page.expires_at)),
				__("Expires, if nobody decides")
			);
		return make_section(
			__("History", null, "Write Registration"),
			make_element("ul", "wall-history", page.history.map(render_entry), expiry)
		);
	}

	function render_links(page) {
		const related = [
			[page.successor, __("Open the new preview")],
			[page.preview.undoes, __("This undoes {0}", [page.preview.undoes])],
		];
		const links = [
			...page.documents.map((doc) => make_form_link(doc.doctype, doc.name)),
			...related.filter(([name]) => name).map(([name, text]) => make_form_link(REGISTRATION, name, text)),
		];
		return make_list(links, "wall-links");
	}

	erp_wall.Confirmation = class {
		// `open_registration(name)` navigates to another registration. `on_decision()` runs after each decision.
		constructor(parent, { open_registration, on_decision }) {
			Object.assign(this, { parent, open_registration, on_decision, acknowledged_keys: new Set() });
			frappe.realtime.on("erp_wall_status", ({ registration, status }) => {
				if (registration === this.name && status !== this.page?.status && !this.is_busy)
					this.show(this.name).then(on_decision);
			});
		}

		async show(name, refusal) {
			if (name !== this.name) {
				this.parent.replaceChildren();
				Object.assign(this, { name, page: null });
			}
			const [page] = await Promise.all([call_api("preview", { registration: name }), erp_wall.load_styles()]);
			if (name !== this.name) return;
			this.acknowledged_keys.clear();
			this.page = page.code ? null : page;
			this.parent.replaceChildren(
				make_element(
					"div",
					"wall wall-preview",
					page.code ? make_notice("failed", page.message) : this.render_body(page, refusal)
				)
			);
		}

		render_body(page, refusal) {
			const passed_checks = page.findings.filter((finding) => finding.outcome === "pass");
			// An acknowledgement with a warning's text replaces that warning. The others follow the evidence.
			const acknowledgements = can_viewer_decide(page) ? page.acknowledgements : [];
			const render_as_warning = (text) =>
				acknowledgements
					.filter((acknowledgement) => acknowledgement.text === text)
					.map((acknowledgement) => this.render_acknowledgement(acknowledgement, "wall-warning"));
			return [
				make_element("p", "wall-aside", format_origin(page)),
				make_list(page.sentences, "wall-sentences"),
				refusal && make_notice("failed", refusal),
				!page.may_confirm &&
					make_element(
						"p",
						`wall-notice wall-outcome wall-${page.status.toLowerCase()}`,
						format_outcome(page)
					),
				render_links(page),
				page.expires_at &&
					erp_wall.render_warnings(page, (text) => render_as_warning(text).length && render_as_warning(text)),
				erp_wall.render_evidence(page.evidence),
				acknowledgements
					.filter((acknowledgement) => !get_warning_messages(page).includes(acknowledgement.text))
					.map((acknowledgement) => this.render_acknowledgement(acknowledgement)),
				erp_wall.render_effects(page),
				erp_wall.render_attachments(page.attachments),
				render_history(page),
				passed_checks.length &&
					make_collapsible(
						__("Checks passed: {0}", [passed_checks.length]),
						make_list(passed_checks.map((finding) => finding.message))
					),
				make_collapsible(__("Show as JSON"), make_element("pre", "", JSON.stringify(page.preview, null, 2))),
				(this.action_bar = this.render_actions(page)),
			];
		}

		render_acknowledgement({ key, text }, classes = "") {
			const checkbox = Object.assign(make_element("input"), { type: "checkbox" });
			checkbox.addEventListener("change", () => {
				this.acknowledged_keys[checkbox.checked ? "add" : "delete"](key);
				this.action_bar.replaceWith((this.action_bar = this.render_actions(this.page)));
			});
			return make_element("label", `wall-acknowledgement ${classes}`, checkbox, make_element("span", "", text));
		}

		get has_unacknowledged() {
			return this.page.acknowledgements.some(({ key }) => !this.acknowledged_keys.has(key));
		}

		render_actions(page) {
			const can_decide = can_viewer_decide(page);
			const confirm_button =
				can_decide &&
				make_button(page.may_sign_off ? __("Sign Off") : __("Confirm"), "btn-primary", () => this.confirm());
			if (confirm_button) confirm_button.disabled = this.has_unacknowledged;
			const hint =
				can_decide &&
				(this.has_unacknowledged
					? __("Tick each box above first.")
					: will_be_held(page)
						? __("An approver signs off after you.")
						: __("Nothing is written yet."));
			return make_element(
				"div",
				"wall-actions",
				confirm_button,
				page.may_veto && make_button(__("Veto"), "btn-default", () => this.veto()),
				page.may_undo && make_button(__("Undo"), "btn-default", () => this.submit_action("undo")),
				hint && make_element("span", "wall-aside", hint),
				page.may_undo && make_element("span", "wall-aside", __("You see what it would do first."))
			);
		}

		confirm() {
			if (!can_viewer_decide(this.page) || this.has_unacknowledged) return;
			this.submit_action("confirm", { acknowledged: [...this.acknowledged_keys] });
		}

		veto() {
			const registration = this.name;
			if (this.page?.may_veto)
				erp_wall.prompt_for_reason(__("Veto"), ({ reason }) =>
					this.submit_action("veto", { registration, reason })
				);
		}

		async submit_action(method, args = {}) {
			if (this.is_busy) return;
			const name = this.name;
			this.is_busy = true;
			this.action_bar.querySelectorAll("button").forEach((node) => (node.disabled = true));
			const result = await call_api(method, { registration: name, ...args });
			const next_registration = result.successor || (method === "undo" && result.registration);
			// A result with a status needs no notice, since the reloaded page shows its outcome.
			const refusal = result.code && !result.status && result.message;
			if (name === this.name)
				await (next_registration ? this.open_registration(next_registration) : this.show(name, refusal));
			this.is_busy = false;
			this.parent.scrollIntoView({ block: "start" });
			this.on_decision();
		}

		bind_keys(page) {
			// Frappe's check for a focused input would also match a checkbox.
			const condition = () =>
				!window.cur_dialog &&
				!document.activeElement.matches("input:not([type=checkbox]), textarea, select, [contenteditable]");
			const add_shortcut = (shortcut, description, handler) => {
				const action = (event) => void (event.originalEvent.repeat || handler());
				frappe.ui.keys.add_shortcut({ shortcut, description, page, condition, action, ignore_inputs: true });
			};
			add_shortcut("ctrl+enter", __("Confirm"), () => this.confirm());
			add_shortcut("v", __("Veto"), () => this.veto());
			return add_shortcut;
		}
	};
})();
