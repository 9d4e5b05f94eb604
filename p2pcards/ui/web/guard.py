"""Keeps other sites, and other people on this laptop, away from a page that shows a secret hand."""

import secrets
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = "127.0.0.1"
PUBLIC = "/static/"
"""The program's own files are the same for everyone, and need no token."""

_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def with_policy(send: Send, host: str, is_shared: bool = False) -> Send:
    """`is_shared` is for phones, which may keep the files, and whose browsers refuse one header over HTTP."""
    headers = _HEADERS | {"Content-Security-Policy": _POLICY.format(host=host)}
    if is_shared:
        del headers["Cross-Origin-Opener-Policy"]
        headers["Cache-Control"] = "no-cache"

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(headers)
        await send(message)

    return send_with_headers


class Guard:
    """Checking Host stops DNS rebinding, Origin stops other sites, and the token stops local users."""

    def __init__(self, app: ASGIApp, refusal: Callable[[], str]) -> None:
        self.token = secrets.token_urlsafe(24)
        self._app = app
        self._refusal = refusal

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        address = f"{LOOPBACK}:{scope['server'][1]}"
        if self._admits(HTTPConnection(scope), address):
            app = self._app
        elif scope["type"] == "websocket":
            app = WebSocketClose()
        else:
            app = PlainTextResponse(self._refusal(), status_code=403)
        await app(scope, receive, with_policy(send, address))

    def _admits(self, request: HTTPConnection, address: str) -> bool:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        if host not in (address, address.replace(LOOPBACK, "localhost")):
            return False
        # A browser names the origin of everything but a plain visit.
        is_visit = request.scope.get("method") in ("GET", "HEAD") and origin is None
        if not is_visit and origin != f"http://{host}":
            return False
        token = request.query_params.get("token", "")
        is_public = request.scope["type"] == "http" and request.scope["path"].startswith(PUBLIC)
        return is_public or secrets.compare_digest(token.encode(), self.token.encode())
