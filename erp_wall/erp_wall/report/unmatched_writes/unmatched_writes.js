frappe.query_reports["Unmatched Writes"] = {
	filters: [
		{
			fieldname: "from_date",
			label: __("From Date"),
			fieldtype: "Date",
			reqd: 1,
			default: frappe.datetime.add_days(frappe.datetime.get_today(), -30),
		},
		{
			fieldname: "to_date",
			label: __("To Date"),
			fieldtype: "Date",
			reqd: 1,
			default: frappe.datetime.get_today(),
		},
	],

	formatter(value, row, column, data, default_formatter) {
		if (!value || column.fieldtype !== "Data") return default_formatter(value, row, column, data);
		const text = frappe.utils.escape_html(value);
		const doctype = { name: !data.registration && data.doctype, registration: "Write Registration" }[
			column.fieldname
		];
		return doctype
			? `<a href="${frappe.utils.escape_html(frappe.utils.get_form_link(doctype, value))}">${text}</a>`
			: text;
	},
};
