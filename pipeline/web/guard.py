"""Who may use the page: this machine's own names, its own origin, and on a home network the token's holder."""

import hmac
from collections.abc import Collection

from flask import Flask, Response, abort, request
from werkzeug.exceptions import SecurityError

LOOPBACK_NAMES = ("localhost", "127.0.0.1")
_COOKIE = "sudokulens-token"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask, hosts: Collection[str], token: str | None) -> None:
    """Make an application refuse other hosts, other origins and requests without the token."""
    # A foreign Host is another site's name pointed at this machine, to read its answers (DNS rebinding).
    app.config["TRUSTED_HOSTS"] = list(hosts)

    def offered(candidate: str | None) -> bool:
        return token is not None and hmac.compare_digest((candidate or "").encode(), token.encode())

    @app.before_request
    def admit() -> None:
        if isinstance(request.routing_exception, SecurityError):
            abort(403, "This server answers only at the address that it printed.")
        host = request.headers.get("Host", "")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "Requests from other sites are refused.")
        if token and not offered(request.args.get("token")) and not offered(request.cookies.get(_COOKIE)):
            abort(403, "The token is missing or out of date. Scan the QR code in the terminal again.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if token and offered(request.args.get("token")):
            response.set_cookie(_COOKIE, token, httponly=True, samesite="Lax")
        return response
