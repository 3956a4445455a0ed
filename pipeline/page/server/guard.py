"""Who may use the page: this machine's own names, its own origin, and on a home network the token's holder."""

import hashlib
import hmac
import html
from base64 import b64encode
from collections.abc import Collection

from flask import Flask, Response, abort, request
from werkzeug.exceptions import SecurityError

from ...text import page as say

LOOPBACK_NAMES = ("localhost", "127.0.0.1")
_COOKIE = "sudokulens-token"
# Without the token no style sheet is served, so the refusal carries its own style, which the policy admits by its hash.
_STYLE = "body { font: 1.1rem/1.5 system-ui, sans-serif; max-width: 30rem; margin: 15vh auto; padding: 0 1.5rem }"
_STYLE_HASH = b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
_REFUSAL = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>sudokulens: not let in</title>
<style>{style}</style>
<main>
<h1>This address does not open sudokulens</h1>
<p>{message}</p>
<p>The full address is in the terminal where <code>sudokulens serve</code> runs. Your saved puzzles are safe.</p>
</main>
</html>"""
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'self'; img-src 'self' data:; style-src 'self' 'sha256-{_STYLE_HASH}'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def write_refusal(message: str) -> Response:
    """Return a page that tells a person why they were not let in."""
    return Response(_REFUSAL.format(style=_STYLE, message=html.escape(message)), mimetype="text/html")


def guard(app: Flask, hosts: Collection[str], token: str | None) -> None:
    """Make an application refuse other hosts, other origins and requests without the token."""
    # A foreign Host is another site's name pointed at this machine, to read its answers (DNS rebinding).
    app.config["TRUSTED_HOSTS"] = list(hosts)

    def offered(candidate: str | None) -> bool:
        return token is not None and hmac.compare_digest((candidate or "").encode(), token.encode())

    @app.before_request
    def admit() -> None:
        if isinstance(request.routing_exception, SecurityError):
            abort(403, say.FOREIGN_HOST())
        host = request.headers.get("Host", "")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, say.FOREIGN_ORIGIN())
        if token and not offered(request.args.get("token")) and not offered(request.cookies.get(_COOKIE)):
            abort(403, say.BAD_TOKEN())

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if token and offered(request.args.get("token")):
            response.set_cookie(_COOKIE, token, httponly=True, samesite="Lax")
        return response
