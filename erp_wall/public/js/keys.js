// Renders a new agent key and the configuration for each MCP client.
(() => {
	const { make_element, make_button, make_notice } = erp_wall;

	erp_wall.make_copyable = (text) => [
		make_element("pre", "wall-config", text),
		make_button(__("Copy"), "btn-primary btn-sm", () => frappe.utils.copy_to_clipboard(text)),
	];

	// Call the endpoint as a client does: with `key` and without the session cookie.
	async function test_key({ url, key }) {
		if (new URL(url).origin !== location.origin) {
			return make_notice(
				"warning",
				__(
					"The site gives its address as {0}, which is not the one in your browser. If that is wrong, set host_name in site_config.json.",
					[new URL(url).origin]
				)
			);
		}
		const response_body = await fetch(url, {
			method: "POST",
			credentials: "omit",
			headers: {
				Authorization: `Bearer ${key}`,
				Accept: "application/json, text/event-stream",
				"Content-Type": "application/json",
				"MCP-Protocol-Version": "2025-11-25",
			},
			body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
		})
			.then((response) => response.json())
			.catch(() => ({}));
		return response_body.result
			? make_notice(
					"ok",
					__("The key works: the agent is offered {0} tools.", [response_body.result.tools.length])
				)
			: make_notice(
					"failed",
					__("The key did not work: {0}", [
						response_body.error?.message || __("the endpoint gave no answer."),
					])
				);
	}

	erp_wall.render_issued_key = (credentials) => {
		const body = make_element("div");
		const tabs = [...credentials.configs, { client: __("Key Only"), text: credentials.key, is_key_only: true }].map(
			(config) =>
				make_button(config.client, "btn-default btn-sm", (tab) => {
					tabs.forEach((other) => (other.ariaPressed = other === tab));
					const instruction = config.file
						? __("Put this in {0}:", [config.file])
						: __("Run this in a terminal:");
					body.replaceChildren(
						make_element(
							"div",
							"",
							make_element(
								"p",
								"wall-aside",
								config.is_key_only
									? __("Send it as a Bearer token to {0}", [credentials.url])
									: instruction
							),
							erp_wall.make_copyable(config.text)
						)
					);
				})
		);
		tabs[0].click();
		const placeholder = make_notice("", __("Testing the key…"));
		test_key(credentials).then((result_notice) => placeholder.replaceWith(result_notice));
		return make_element(
			"div",
			"wall",
			placeholder,
			make_notice("warning", __("Copy it now. The key is stored only as a hash, and is never shown again.")),
			make_element("div", "wall-tabs", tabs),
			body
		);
	};
})();
