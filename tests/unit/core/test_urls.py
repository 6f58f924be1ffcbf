import pytest

from erp_wall.core.urls import (
    get_redirect_host,
    is_registered_redirect_uri,
    is_same_resource,
    is_valid_redirect_uri,
)


@pytest.mark.parametrize(
    "uri",
    [
        *("https://chat.example/cb?x=1", "http://127.0.0.1:8123/cb", "http://localhost", "http://[::1]:9/"),
        *("cursor://editor/cb", "com.example.app:/cb"),
    ],
)
def test_common_redirect_uris_are_valid(uri):
    assert is_valid_redirect_uri(uri) and is_registered_redirect_uri(uri, [uri])


@pytest.mark.parametrize(
    "uri",
    [
        *(
            "",
            "/cb",
            "https://",
            "http://chat.example/cb",
            "http://127.0.0.1.example/",
            "javascript:alert(1)",
        ),
        *("data:text/html,x", "file:///x", "https://a.example/#x", "https://a.example@b.example/"),
        *("https://a.example\\.b.example/", "https://a.example/\nhttps://b.example/", "https://а.example/"),
        *("https://a.example:x/", "http://[::1/", " https://a.example/", "https://a.example/" + "x" * 500),
    ],
)
def test_unsafe_redirect_uris_are_invalid(uri):
    assert not is_valid_redirect_uri(uri)


def test_only_loopback_port_may_differ():
    registered = ["http://127.0.0.1:1/cb", "https://a.example/cb"]
    assert is_registered_redirect_uri("http://127.0.0.1:50000/cb", registered)
    other_uris = ("http://127.0.0.1:1/cb2", "http://127.0.0.1:1/cb?x", "http://localhost:1/cb")
    for other_uri in (
        *other_uris,
        "https://a.example:8443/cb",
        "https://a.example/cb/",
        "https://a.example/cb?x",
    ):
        assert not is_registered_redirect_uri(other_uri, registered)


def test_resource_uris_are_compared_after_normalization():
    resource = "https://erp.example/mcp"
    assert is_same_resource("HTTPS://ERP.example:443/mcp/", resource)
    for other_uri in (
        "http://erp.example/mcp",
        "https://erp.example",
        "https://erp.example:1/mcp",
        f"{resource}#x",
        "",
    ):
        assert not is_same_resource(other_uri, resource)
    assert not is_same_resource("", "")


def test_redirect_host_of_custom_scheme_is_its_scheme():
    assert get_redirect_host("https://chat.example/cb") == "chat.example"
    assert get_redirect_host("com.other://chat.example/cb") == "com.other:"
