// Renders the effects of a write: its documents, postings, stock moves and side effects.
(() => {
	const { make_element, make_section, make_list, make_description_list, make_table, format_decimal, format_money } =
		erp_wall;
	const NUMBER_TYPES = ["Currency", "Float", "Int", "Percent"];
	// In the order of a printed invoice.
	const TOTAL_FIELDS = [
		...["total", "net_total", "total_taxes_and_charges", "discount_amount", "total_debit", "total_credit"],
		...["grand_total", "rounded_total"],
	];

	const get_company_currency = (company) => frappe.get_doc(":Company", company)?.default_currency;

	function format_value(value, field, record) {
		if (value === null || value === undefined || value === "") return "–";
		if (field.fieldtype === "Currency") {
			return format_money(
				value,
				field.options?.startsWith("Company:") ? get_company_currency(record.company) : record[field.options]
			);
		}
		if (NUMBER_TYPES.includes(field.fieldtype))
			return format_decimal(value) + (field.fieldtype === "Percent" ? "%" : "");
		if (field.fieldtype === "Check") return value ? __("Yes") : __("No");
		if (field.fieldtype === "Date") return frappe.datetime.str_to_user(value);
		return field.fieldtype === "Select" ? __(value) : String(value);
	}

	// `previous` is the same record in the preview that this one replaces.
	function render_value(record, name, field, doc, previous) {
		const render_text = (values) =>
			make_element("bdi", "wall-value", format_value(values[name], field, { ...doc.values, ...record.values }));
		const differs_from_previous = previous && previous.values[name] !== record.values[name];
		return [
			record.before && name in record.before
				? [
						make_element("del", "", render_text(record.before)),
						" → ",
						make_element("ins", "", render_text(record.values)),
					]
				: render_text(record.values),
			differs_from_previous &&
				make_element("mark", "wall-previous", __("last shown as"), " ", render_text(previous.values)),
		];
	}

	// Rows omit empty fields. Merge their columns in relative order, so that Credit stays next to Debit.
	function get_column_names(rows) {
		const names = [];
		for (const row of rows) {
			let index = names.length;
			for (const name of Object.keys(row.values).reverse()) {
				if (names.includes(name)) index = names.indexOf(name);
				else names.splice(index, 0, name);
			}
		}
		return names;
	}

	function render_child_table(name, rows, labels, doc, previous) {
		const names = get_column_names(rows);
		const fields = names.map((column) => labels[`${name}.${column}`]);
		const action_labels = { created: __("Added", null, "Write Registration"), deleted: __("Removed") };
		const table_rows = rows.map((row, i) => ({
			classes: row.action && `wall-row-${row.action}`,
			cells: names.map((column, column_index) => [
				render_value(row, column, fields[column_index], doc, previous?.[i]),
				!column_index && row.action && make_element("span", "wall-tag", action_labels[row.action]),
			]),
		}));
		const columns = fields.map((field) => ({
			label: field.label,
			numeric: NUMBER_TYPES.includes(field.fieldtype),
		}));
		return [make_element("h5", "", labels[name].label), make_table(columns, table_rows)];
	}

	function render_heading(doc) {
		const created_label =
			{ draft: __("New draft"), submitted: __("New, submitted") }[doc.state?.toLowerCase()] || __("New");
		const actions = {
			created: created_label,
			submitted: __("Submit"),
			cancelled: __("Cancel"),
			deleted: __("Delete"),
		};
		const action = actions[doc.action] || __("Change");
		return [
			__(doc.doctype),
			" ",
			make_element("bdi", "", doc.name),
			make_element("span", "wall-tag", doc.step ? action : __("Side effect: {0}", [action])),
		];
	}

	function render_document(doc, labels, previous) {
		const get_entries = (names) =>
			names.map((name) => [labels[name].label, render_value(doc, name, labels[name], doc, previous)]);
		const names = Object.keys(doc.values);
		const totals = doc.tables ? TOTAL_FIELDS.filter((name) => names.includes(name)) : [];
		const other_fields = names.filter((name) => !totals.includes(name));
		const changed_fields = other_fields.filter((name) => name in (doc.before || {}));
		const tables = Object.entries(doc.tables || {});
		return make_section(
			render_heading(doc),
			changed_fields.length && make_description_list(get_entries(changed_fields), "wall-changes"),
			make_description_list(get_entries(other_fields.filter((name) => !changed_fields.includes(name)))),
			tables.map(([name, rows]) => render_child_table(name, rows, labels, doc, previous?.tables?.[name])),
			totals.length && make_description_list(get_entries(totals), "wall-totals")
		);
	}

	const format_ledger_amount = (entry, amount) =>
		amount && (entry.estimate ? "≈ " : "") + format_money(amount, get_company_currency(entry.company));

	const render_estimate_note = (entries) =>
		entries.some((entry) => entry.estimate) &&
		make_element("p", "wall-aside", __("≈ Stock cost is an estimate until the write is applied."));

	function render_postings(postings) {
		const render_amount = (posting, name) => {
			const foreign_amount = posting[`${name}_in_account_currency`];
			return [
				format_ledger_amount(posting, posting[name]),
				foreign_amount &&
					make_element("div", "wall-aside", format_money(foreign_amount, posting.account_currency)),
			];
		};
		const rows = postings.map((posting) => ({
			cells: [
				make_element("bdi", "", posting.account),
				posting.party,
				render_amount(posting, "debit"),
				render_amount(posting, "credit"),
			],
		}));
		const amounts = [__("Debit"), __("Credit")].map((label) => ({ label, numeric: true }));
		return make_section(
			__("Postings"),
			make_table([{ label: __("Account") }, { label: __("Party") }, ...amounts], rows),
			render_estimate_note(postings)
		);
	}

	function render_stock_moves(moves) {
		const format_quantity = (move) =>
			move.actual_qty
				? (move.actual_qty > 0 ? "+" : "") + format_decimal(move.actual_qty)
				: `= ${format_decimal(move.qty_after_transaction || 0)}`;
		const has_values = moves.some((move) => move.value);
		const columns = [{ label: __("Item") }, { label: __("Warehouse") }, { label: __("Quantity"), numeric: true }];
		const rows = moves.map((move) => ({
			cells: [
				move.item_code,
				move.warehouse,
				`${format_quantity(move)} ${move.stock_uom || ""}`,
				...(has_values ? [format_ledger_amount(move, move.value)] : []),
			],
		}));
		if (has_values) columns.push({ label: __("Value", null, "Write Registration"), numeric: true });
		return make_section(__("Stock Moves"), make_table(columns, rows), render_estimate_note(moves));
	}

	function render_side_effects(side_effects) {
		const format_side_effect = ({ kind, what }) =>
			[__(frappe.unscrub(kind), null, "Write Registration"), what].filter(Boolean).join(": ");
		return make_section(__("Also Follows"), make_list(side_effects.map(format_side_effect)));
	}

	erp_wall.render_effects = ({ preview, labels, earlier: previous }) => [
		(preview.documents || []).map((doc, i) => {
			const previous_doc = previous?.documents?.[i];
			return render_document(doc, labels[doc.doctype], previous_doc?.doctype === doc.doctype && previous_doc);
		}),
		preview.postings && render_postings(preview.postings),
		preview.stock && render_stock_moves(preview.stock),
		preview.follows && render_side_effects(preview.follows),
	];
})();
