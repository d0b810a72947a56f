"""Turns whatever a person would paste into a server's websocket URL."""

import re
from contextlib import suppress
from ipaddress import IPv6Address
from urllib.parse import urlsplit

from websockets.exceptions import InvalidURI
from websockets.uri import parse_uri

DEFAULT_PORT = 7777
SCHEMES = {"": "ws", "ws": "ws", "http": "ws", "wss": "wss", "https": "wss"}


def socket_url(address: str) -> str:
    try:
        return _rewrite(address.strip())
    except ValueError as cause:
        # The cause may quote what it took for a port, which may be part of a password.
        why = "" if "@" in address else f" ({cause})"
        raise ValueError(
            f"{without_login(address)!r} is not a server address{why}; "
            "try host, host:port or ws://host:port/ws"
        ) from None


def without_login(address: str) -> str:
    """For showing: with no `user:password@`, and no invitation."""
    return re.sub(r"^(\s*\w+://)?.*@", r"\1", address, flags=re.DOTALL).partition("#")[0]


def redirect_url(here: str, url: object) -> str:
    """Where a redirect from `here` leads. The token goes there, so TLS is never given up."""
    why = "is not a ws:// or wss:// URL"
    if isinstance(url, str) and url.lower().startswith(("ws://", "wss://")):
        with suppress(ValueError, InvalidURI):
            if parse_uri(there := _rewrite(url)).secure or not here.startswith("wss:"):
                return there
            why = "is not encrypted"
    raise ValueError(f"the server redirected to {without_login(str(url))!r}, which {why}")


def _rewrite(text: str) -> str:
    with suppress(ValueError):
        text = f"[{IPv6Address(text)}]"
    url = urlsplit(text if "://" in text else f"//{text}")
    if url.scheme not in SCHEMES:
        raise ValueError(f"the scheme {url.scheme!r} is not ws, wss, http or https")
    if not url.hostname:
        raise ValueError("it names no host")
    if " " in url.netloc:
        raise ValueError("a host has no spaces")
    host, path = url.netloc, url.path.rstrip("/")
    if url.port is None and not url.scheme:
        host = f"{host.rstrip(':')}:{DEFAULT_PORT}"
    if path and url.scheme in ("ws", "wss"):
        return url._replace(fragment="").geturl()
    return f"{SCHEMES[url.scheme]}://{host}{path.removesuffix('/ws')}/ws"
