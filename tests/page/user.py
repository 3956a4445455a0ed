"""What a user does on the page, and what they see. Each act waits for its own end, and never for a fixed time."""

from contextlib import contextmanager

from playwright.sync_api import expect

CONTROLS = ("#viewport", "#words h2", "#actions", "#undo", "#check", "#hint", "#solve", "#keypad", "#more")


class User:
    def __init__(self, page):
        self.page = page
        self.message = page.locator("#words")

    def wait(self):
        self.page.wait_for_selector("body:not(:has(#reading[open])) #play:not([hidden]) #panel[aria-busy=false]")

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def press(self, *names):
        for name in names:
            self.click(name)
            self.wait()

    def type(self, keys):
        self.page.keyboard.type(keys)
        self.wait()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def pick(self, file):
        self.page.set_input_files("#file", file)

    def open(self, file):
        self.pick(file)
        self.wait()

    def paste(self, text):
        self.click("Paste")
        # A phone's keyboard inserts the text, with no paste event.
        self.page.keyboard.insert_text(text)
        self.click("Open")

    def start(self, text):
        self.paste(text)
        self.wait()

    def enter(self, **digits):
        for cell, digit in digits.items():
            self.page.click(f"#{cell}")
            self.press(str(digit))

    @contextmanager
    def holding_the_reply(self):
        """Let Python answer the next question only once the block has ended."""
        self.page.evaluate(
            """() => { const send = fetch, released = new Promise(resolve => { window.release = resolve; });
                       window.fetch = (...given) => released.then(() => send(...given)); }"""
        )
        yield
        self.page.evaluate("release()")
        self.wait()

    def reads(self, words):
        expect(self.message).to_contain_text(words)

    def hears_of(self, cell):
        return self.page.get_attribute(f"#{cell}", "aria-label")

    def heard(self):
        """All that has been announced since the last call."""
        return self.page.evaluate(
            """() => { const said = [...announcer.children].map(line => line.textContent);
                       announcer.replaceChildren(); return said; }"""
        )

    def labels(self):
        # One text crosses to Python much faster than a list of lists.
        labels = self.page.evaluate(
            "[...document.querySelectorAll('[role=gridcell]')].map(cell => cell.ariaLabel).join('\\n')"
        )
        return [label.split(", ") for label in labels.splitlines()]

    def board(self):
        """The digits in reading order, with a plus before each of the player's."""
        marks = {"clue": "", "yours": "+"}
        return "".join(marks[label[2]] + label[1] if label[1].isdigit() else "." for label in self.labels())

    def notes(self):
        """Each marked cell's pencil marks, as the record has them."""
        marked = [label for label in self.labels() if label[1].startswith("pencil marks")]
        return {name: "".join(content.split()[2:]) for name, content, *_ in marked}

    def cursor(self):
        return self.page.get_attribute("#grid [aria-selected=true]", "id")

    def stage(self):
        return self.page.inner_text("#stages [aria-pressed=true]")

    def marked(self, meaning):
        return [label[0] for label in self.labels() if meaning in label]

    def shapes(self, shape):
        return self.page.locator(f'#drawing [data-shape="{shape}"]')

    def sees_everything(self):
        for selector in CONTROLS:
            expect(self.page.locator(selector)).to_be_in_viewport(ratio=0.99)
        assert self.page.evaluate(
            "document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight"
        )

    def stored(self):
        """Every work and source in the browser's database."""
        return self.page.evaluate(
            """async () => {
                 const done = request => new Promise(resolve => { request.onsuccess = () => resolve(request.result); });
                 const database = await done(indexedDB.open("sudokulens"));
                 const all = name => done(database.transaction(name).objectStore(name).getAll());
                 return {works: await all("works"), sources: await all("sources")};
               }"""
        )
