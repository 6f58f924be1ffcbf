// Show the file beside its figures, since saving the form attests that they match it.
frappe.ui.form.on("Source Document", {
	refresh: (frm) => frm.trigger("file"),

	file(frm) {
		const $wrapper = frm.get_field("scan").$wrapper.empty();
		const url = frm.doc.file || "";
		if (!/^\/(private\/)?files\//.test(url)) return;
		const $viewer = /\.pdf$/i.test(url)
			? $("<embed>", { type: "application/pdf" }).css("height", "36rem")
			: $("<img>", { alt: __("The scanned document") });
		$viewer.attr("src", encodeURI(url).replaceAll("#", "%23")).css("width", "100%").appendTo($wrapper);
	},
});
