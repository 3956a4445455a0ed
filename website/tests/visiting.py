"""What the site's tests share."""

from tests.page.user import User
from tests.support import ROOT

SITE = ROOT / "build" / "site"


def visit(phone, host):
    page = phone.new_page()
    page.goto(host.url)
    return User(page)


def get_version(folder):
    (release,) = (path.name for path in folder.iterdir() if path.is_dir())
    return release


def as_upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def expect_solution(user, solution):
    """Have the open puzzle solved, and see that each empty cell gets its digit."""
    cells = user.board().replace("+", "")
    user.click("Solve")
    user.press("Show solution")
    blanks = [digit for digit, cell in zip(str(solution), cells, strict=True) if cell == "."]
    assert blanks and user.shapes("digit").all_text_contents() == blanks
