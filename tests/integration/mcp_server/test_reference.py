from sandbox import reference


def test_reference_page_is_up_to_date(site, monkeypatch):
    monkeypatch.setenv("FRAPPE_STREAM_LOGGING", "1")
    assert reference.PAGE.read_text("utf-8") == reference.render_page(), "Run `make docs`."
