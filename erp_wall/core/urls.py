"""Defines the MCP endpoint's path, and validates OAuth redirect URIs and resource indicators."""

import re
from collections.abc import Iterable
from urllib.parse import SplitResult, urlsplit

MCP_PATH = "/api/method/erp_wall.api.mcp"
LOOPBACK_HOSTS = frozenset({"127.0.0.1", "::1", "localhost"})
# Desktop programs whose own scheme is not the reversed domain name that RFC 8252 asks for.
EDITOR_SCHEMES = frozenset({"cursor", "vscode", "vscode-insiders"})
# No space, backslash, fragment or non-ASCII letter: browsers and parsers disagree about those.
URL_PATTERN = re.compile(r"[A-Za-z0-9._~:/?\[\]@!$&'()*+,;=%-]{1,500}")
DEFAULT_PORTS = {"http": 80, "https": 443}


def is_valid_redirect_uri(uri: str) -> bool:
    if not (parts := _parse_url(uri)):
        return False
    if parts.scheme == "https":
        return bool(parts.hostname)
    return _is_loopback(parts) or parts.scheme in EDITOR_SCHEMES or "." in parts.scheme


def is_registered_redirect_uri(uri: str, registered_uris: Iterable[str]) -> bool:
    """Return True if `uri` is in `registered_uris`. A loopback port may differ, as RFC 8252 requires."""
    return is_valid_redirect_uri(uri) and _strip_loopback_port(uri) in map(
        _strip_loopback_port, registered_uris
    )


def get_redirect_host(redirect_uri: str) -> str:
    """Return the host or custom scheme of `redirect_uri`, which identifies the client to a person."""
    parts = urlsplit(redirect_uri)
    return str(parts.hostname) if parts.scheme in DEFAULT_PORTS else f"{parts.scheme}:"


def is_local_redirect(redirect_uri: str) -> bool:
    parts = urlsplit(redirect_uri)
    return parts.hostname in LOOPBACK_HOSTS or parts.scheme not in DEFAULT_PORTS


def is_same_resource(requested_uri: str, expected_uri: str) -> bool:
    return _normalize_resource(requested_uri) == _normalize_resource(expected_uri) is not None


def _parse_url(uri: str) -> SplitResult | None:
    try:
        parts = urlsplit(uri)
        is_valid = URL_PATTERN.fullmatch(uri) and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return None
    return parts if is_valid else None


def _is_loopback(parts: SplitResult) -> bool:
    return parts.scheme == "http" and parts.hostname in LOOPBACK_HOSTS


def _strip_loopback_port(uri: str) -> object:
    parts = urlsplit(uri)
    return (parts.hostname, parts.path or "/", parts.query) if _is_loopback(parts) else uri


def _normalize_resource(uri: str) -> object:
    if not (parts := _parse_url(uri)):
        return None
    port = parts.port or DEFAULT_PORTS.get(parts.scheme)
    return parts.scheme, parts.hostname, port, parts.path.removesuffix("/"), parts.query
