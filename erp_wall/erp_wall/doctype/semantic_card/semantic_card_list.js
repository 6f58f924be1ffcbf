frappe.listview_settings["Semantic Card"] = {
	onload(list) {
		const make_download_handler = (changed) => () =>
			window.open(`/api/method/erp_wall.api.cards.export_cards?changed=${changed}`);
		list.page.add_inner_button(__("All Cards"), make_download_handler(0), __("Export Cards"));
		list.page.add_inner_button(__("Changed on This Site"), make_download_handler(1), __("Export Cards"));
		if (!frappe.model.can_write("Semantic Card")) return;

		list.page.add_inner_button(__("Import Cards"), () => {
			const file_input = $('<input type="file" accept=".yaml,.yml">').get(0);
			file_input.onchange = async () => {
				const [file] = file_input.files;
				const content = (await frappe.dom.file_to_base64(file)).split(",").pop();
				const changed = await frappe.xcall("erp_wall.api.cards.import_cards", { name: file.name, content });
				frappe.show_alert({ message: __("Cards added or changed: {0}", [changed.length]), indicator: "green" });
				list.refresh();
			};
			file_input.click();
		});
	},
};
