frappe.provide("frappe.dashboards.chart_sources");

frappe.dashboards.chart_sources["Wall Activity"] = { method: "erp_wall.api.admin.chart", filters: [] };
