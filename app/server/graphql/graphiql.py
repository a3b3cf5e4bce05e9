"""GraphiQL: the one page that loads files from another site, each pinned by its hash."""

from pathlib import Path

from starlette.responses import HTMLResponse

_PAGE = Path(__file__).with_suffix(".html")
_CDN = "https://cdn.jsdelivr.net/npm"
_POLICY = (
    f"default-src 'none'; script-src 'self' {_CDN}/react@18.3.1/ {_CDN}/react-dom@18.3.1/ {_CDN}/graphiql@3.8.3/; "
    f"style-src 'unsafe-inline' {_CDN}/graphiql@3.8.3/; font-src data:; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def graphiql() -> HTMLResponse:
    headers = {"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"}
    return HTMLResponse(_PAGE.read_bytes(), headers=headers)
