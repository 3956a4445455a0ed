"""What the site's tests share."""

from tests.page.user import User
from tests.support import ROOT

SITE = ROOT / "build" / "site"
WITHOUT_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker"
RECORD_BANNERS = """
window.banners = new Set();
new MutationObserver(() => banners.add(document.getElementById("banner")?.textContent ?? ""))
  .observe(document, {childList: true, subtree: true});
"""


def visit(phone, host):
    page = phone.new_page()
    page.goto(host.url)
    return User(page)


def get_version(folder):
    (release,) = (path.name for path in folder.iterdir() if path.is_dir())
    return release


def read_release(folder):
    """Return the files from which `write_site` would write a site again."""
    release = folder / get_version(folder)
    paths = {path.relative_to(release).as_posix(): path for path in release.rglob("*.*")}
    paths["index.html"] = ROOT / "pipeline" / "page" / "static" / "index.html"
    paths["service-worker.js"] = ROOT / "website" / "static" / "service-worker.js"
    return {name: path.read_bytes() for name, path in paths.items()}


def list_loaded_versions(user):
    names = user.page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    return {name.split("/")[-2] for name in names if name.endswith((".js", ".css"))}


def expect_banner(user, words):
    """Wait until a banner has been shown since the page was loaded. It may have passed before the test looks."""
    user.page.wait_for_function("words => [...banners].some(banner => banner.includes(words))", arg=words)


def change_worker(folder, script):
    """Have a script run first in the worker. Its release's digest is then wrong, so it cannot be stored."""
    worker = folder / get_version(folder) / "worker.js"
    worker.with_name("first.js").write_text(script, "utf-8")
    if "first.js" not in (source := worker.read_text("utf-8")):
        worker.write_text(f'import "./first.js";\n{source}', "utf-8")


def list_workers(user):
    """Each is named "trimmed", or "whole" if a function was missing from the modules of the one before it."""
    return [worker.evaluate("name") for worker in user.page.workers]


def as_upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def expect_solution(user, solution):
    """Have the open puzzle solved, and see that each empty cell gets its digit."""
    cells = user.board().replace("+", "")
    user.click("Solve")
    user.press("Show solution")
    blanks = [digit for digit, cell in zip(str(solution), cells, strict=True) if cell == "."]
    assert blanks and user.shapes("digit").all_text_contents() == blanks
