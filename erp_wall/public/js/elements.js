// DOM builders for the app's pages. Every value becomes a text node, so it is never parsed as markup.
frappe.provide("erp_wall");

(() => {
	// Controls, direction marks and hidden characters, apart from the joiners that some scripts need.
	const INVISIBLE_CHARACTERS = /(?![\t\n\r\u00ad\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

	const MIN_TABLE_WIDTH = 512;

	const escape_invisible = (text) =>
		text.replace(
			INVISIBLE_CHARACTERS,
			(char) => `⟨U+${char.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}⟩`
		);

	function make_element(tag, classes, ...children) {
		const node = document.createElement(tag);
		if (classes) node.className = classes;
		const non_empty = children.flat(Infinity).filter(Boolean);
		node.append(...non_empty.map((child) => (child instanceof Node ? child : escape_invisible(String(child)))));
		return node;
	}

	function make_button(label, classes, on_click) {
		const node = make_element("button", `btn ${classes}`, label);
		// Ignore the second click of a double click, which could hit a button that the first one rendered.
		node.addEventListener("click", (event) => event.detail < 2 && on_click(node));
		return node;
	}

	const make_link = (text, href) => Object.assign(make_element("a", "", text), { href });

	const make_form_link = (doctype, name, text = `${__(doctype)} ${name}`) =>
		make_link(text, frappe.utils.get_form_link(doctype, name));

	const make_section = (title, ...children) => make_element("section", "", make_element("h4", "", title), children);

	const make_collapsible = (title, ...children) =>
		make_element("details", "", make_element("summary", "", title), children);

	const make_notice = (level, ...children) => make_element("p", `wall-notice wall-${level}`, children);

	const make_list = (items, classes = "") =>
		make_element("ul", classes, ...items.map((item) => make_element("li", "", item)));
	const make_description_list = (entries, classes = "wall-pairs") =>
		make_element(
			"dl",
			classes,
			entries.map(([label, value]) =>
				make_element("div", "", make_element("dt", "", label), make_element("dd", "", value))
			)
		);

	// Use at least the decimal places of `value`, so that a rate of 0.125 is not shown as 0.13.
	function get_precision(value, min_precision) {
		const fraction = Number(value).toFixed(9).replace(/0+$/, "").split(".")[1];
		return Math.max(min_precision, fraction.length);
	}

	const format_decimal = (value, min_precision = 0) =>
		format_number(value, null, get_precision(value, min_precision));

	const format_money = (value, currency) =>
		currency ? format_currency(value, currency, get_precision(value, 2)) : format_decimal(value, 2);

	// Where a table does not fit, each row wraps instead: scrolling would hide a column from the person.
	const table_observer = new ResizeObserver((changes) =>
		requestAnimationFrame(() => {
			for (const { target } of changes) {
				if (!target.isConnected) table_observer.unobserve(target);
				target.classList.remove("wall-stacked");
				target.classList.toggle(
					"wall-stacked",
					target.clientWidth < MIN_TABLE_WIDTH || target.scrollWidth > target.clientWidth
				);
			}
		})
	);

	function make_table(columns, rows) {
		const make_cell = (tag, column, content) => {
			const node = make_element(tag, column.numeric ? "wall-number" : "", content);
			node.dataset.label = column.label;
			return node;
		};
		const head = make_element(
			"tr",
			"",
			columns.map((column) => make_cell("th", column, column.label))
		);
		const body = rows.map((row) =>
			make_element(
				"tr",
				row.classes,
				row.cells.map((content, i) => make_cell("td", columns[i], content))
			)
		);
		const node = make_element(
			"div",
			"wall-table",
			make_element("table", "", make_element("thead", "", head), make_element("tbody", "", body))
		);
		table_observer.observe(node);
		return node;
	}

	// Uses fetch, because frappe.call discards a refusal's body and shows its own dialog.
	async function call_api(method, args) {
		const headers = { "Content-Type": "application/json", "X-Frappe-CSRF-Token": frappe.csrf_token };
		const response_body = await fetch(`/api/method/erp_wall.api.${method}`, {
			method: "POST",
			headers,
			body: JSON.stringify(args),
		})
			.then((response) => response.json())
			.catch(() => ({}));
		return (
			response_body.message || {
				code: "no_answer",
				message: __("The server gave no answer. Reload the page to see where this stands."),
			}
		);
	}

	let styles_promise;
	const load_styles = () => (styles_promise ||= frappe.require("/assets/erp_wall/css/wall.css"));

	Object.assign(erp_wall, {
		make_element,
		make_button,
		make_link,
		make_form_link,
		make_section,
		make_collapsible,
		make_notice,
		make_list,
		make_description_list,
		make_table,
		format_decimal,
		format_money,
		call_api,
		load_styles,
	});
})();
