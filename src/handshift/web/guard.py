"""Only this user gets in.

Loopback keeps out other computers. The token keeps out other users of this one. `Host` keeps out a
site whose name was pointed at loopback, and `Origin` keeps other pages from sending changes, even
pages on another local port, which count as the same site for a cookie.
"""

import hmac
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from handshift.web.pages import ASSETS, problem

HOST = "127.0.0.1"
_COOKIE_SECONDS = 30 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'none'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",  # The browser's cache would be one more copy of students' work.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_LOCKED = (
    "Start Handshift again, as you did before, or use the link in its window. "
    "That link is what keeps other people out of your reports."
)


def single_use_link(link: str) -> str:
    """For a browser's command line, which other users can read for as long as it runs."""
    address, _, token = link.partition("?token=")
    nonce = secrets.token_hex(8)
    return f"{address}?token={nonce}.{_signature(token, nonce)}"


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        ending = "" if port == 80 else f":{port}"
        self._hosts = {HOST + ending, "localhost" + ending}
        self._cookie, self._session = f"handshift-{port}", secrets.token_urlsafe(32)
        self._used: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._answer_at_the_door(Request(scope)) or self._app
        await answer(scope, receive, send_with_headers)

    def _answer_at_the_door(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        only_reads = request.method in ("GET", "HEAD")
        if host not in self._hosts:
            return PlainTextResponse("Handshift answers only at its own address.", 400)
        if origin != f"http://{host}" and not (only_reads and origin is None):
            return PlainTextResponse("Handshift answers only its own pages.", 403)
        if only_reads and request.scope["path"] in ASSETS:
            return None
        is_known = _same(request.cookies.get(self._cookie, ""), self._session)
        token = request.query_params.get("token") if only_reads else None
        if token is not None and (self._accepts(token) or is_known):
            response = RedirectResponse("/", 303)
            response.set_cookie(
                self._cookie, self._session, _COOKIE_SECONDS, httponly=True, samesite="strict"
            )
            return response
        return None if is_known else problem(request, 403, "Open Handshift from its link", _LOCKED)

    def _accepts(self, token: str) -> bool:
        nonce, _, signature = token.partition(".")
        if nonce not in self._used and _same(signature, _signature(self._token, nonce)):
            self._used.add(nonce)
            return True
        return _same(token, self._token)


def _signature(token: str, nonce: str) -> str:
    return hmac.digest(token.encode(), nonce.encode(), "sha256").hex()[:32]


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
