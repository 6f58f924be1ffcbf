// Renders the files of a preview: each scan beside its extracted figures, and each new attachment.
(() => {
	const { make_element, make_link, make_form_link, make_section, make_description_list } = erp_wall;
	// Only the site's own files: an external URL could track the viewer or run a script.
	const SITE_FILE_URL = /^\/(private\/)?files\//;
	const IMAGE_EXTENSION = /\.(png|jpe?g|gif|webp)$/i;
	// Any other type is only downloaded, because HTML or SVG would run scripts in the site's origin.
	const INLINE_TYPES = {
		__proto__: null,
		png: "image/png",
		jpg: "image/jpeg",
		jpeg: "image/jpeg",
		gif: "image/gif",
		webp: "image/webp",
		pdf: "application/pdf",
	};
	let object_urls = [];

	function render_scan({ file_url, label }) {
		if (!SITE_FILE_URL.test(file_url || "")) return null;
		const src = file_url.split("/").map(encodeURIComponent).join("/");
		const link = Object.assign(make_link(__("Open the file"), src), { target: "_blank", rel: "noopener" });
		const image = IMAGE_EXTENSION.test(file_url) && Object.assign(make_element("img"), { src, alt: label });
		const pdf =
			/\.pdf$/i.test(file_url) &&
			navigator.pdfViewerEnabled &&
			Object.assign(make_element("object"), { type: "application/pdf", data: src });
		return make_element("figure", "", image || pdf, make_element("figcaption", "", link));
	}

	function get_indicator({ independent, awaits_check }) {
		if (!independent) return ["orange", __("Not independent")];
		return awaits_check ? ["orange", __("Not checked yet")] : ["green", __("Independent of the agent")];
	}

	function render_summary(summary) {
		const [colour, indicator_label] = get_indicator(summary);
		const details = make_element(
			"div",
			"",
			make_element(
				"h5",
				"",
				summary.doctype && summary.name
					? make_form_link(summary.doctype, summary.name, summary.label)
					: summary.label
			),
			make_element("span", `indicator-pill no-indicator-dot ${colour}`, indicator_label),
			make_description_list(
				(summary.figures || []).map(({ label, value }) => [
					label,
					make_element("bdi", "", String(value ?? "–")),
				]),
				"wall-figures"
			),
			summary.note && make_element("p", "wall-aside", summary.note)
		);
		return make_element("div", "wall-evidence", render_scan(summary), details);
	}

	erp_wall.render_evidence = (evidence) =>
		evidence?.length && make_section(__("Evidence"), evidence.map(render_summary));

	function render_binary({ name, content_base64 }) {
		const type = INLINE_TYPES[name.split(".").pop().toLowerCase()] || "application/octet-stream";
		const bytes = Uint8Array.from(atob(content_base64), (char) => char.charCodeAt(0));
		const url = URL.createObjectURL(new Blob([bytes], { type }));
		object_urls.push(url);
		const image = type.startsWith("image/") && Object.assign(make_element("img"), { src: url, alt: name });
		const pdf =
			type === INLINE_TYPES.pdf &&
			navigator.pdfViewerEnabled &&
			Object.assign(make_element("object"), { type, data: url });
		const link = Object.assign(make_link(__("Open the file"), url), { download: name });
		// Desk's router would otherwise treat the URL as a route.
		link.addEventListener("click", (event) => event.stopPropagation());
		return make_element(
			"div",
			"wall-evidence",
			make_element("figure", "", image || pdf, make_element("figcaption", "", link))
		);
	}

	function render_content(file) {
		if (file.content_base64) return render_binary(file);
		return file.source
			? make_form_link("File", file.source, __("Open the file"))
			: make_element("pre", "", file.text);
	}

	erp_wall.render_attachments = (files) => {
		object_urls.forEach((url) => URL.revokeObjectURL(url));
		object_urls = [];
		const render_file = (file) => [
			make_element("h5", "", make_element("bdi", "", file.name)),
			render_content(file),
		];
		return files.length && make_section(__("Attachments"), files.map(render_file));
	};
})();
