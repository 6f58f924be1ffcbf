frappe.provide("erp_wall");

// Returns the typed amounts by company. `fields` come from erp_wall.api.admin.get_threshold_fields.
erp_wall.get_thresholds = (fields, values) =>
	Object.fromEntries(fields.map(({ company, fieldname }) => [company, values[fieldname] ?? ""]));
