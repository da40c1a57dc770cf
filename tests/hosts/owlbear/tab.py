"""One person's Owlbear tab, as a test drives it."""

import time


def until(page, condition, seconds=45):
    """Waits for a condition outside the page, and returns its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        page.wait_for_timeout(40)
    return value


class Tab:
    def __init__(self, page, room, user, role="PLAYER"):
        self.page, self.room, self.user = page, room, user
        room.roles.setdefault(user, role)
        page.goto(f"{room.url}?user={user}")

    def open_panel(self, extension):
        """Clicks the extension's button in the toolbar, and returns its panel."""
        self.page.locator("#actions").get_by_role("button", name=extension).click()
        return self.frame(extension, "panel")

    def frame(self, extension, kind):
        return self.page.frame_locator(f'iframe[title="{extension} {kind}"]')

    def badge(self, extension):
        return self.page.locator("#actions").get_by_role("button", name=extension).locator("output")

    @property
    def notifications(self):
        return self.page.locator("#notifications p")

    def menu(self, *tokens):
        """Right-clicks the tokens, and returns the labels in their menu."""
        return self.page.evaluate("ids => owlbear.rightClick(ids)", list(tokens))

    def choose(self, label, *tokens):
        until(self.page, lambda: label in self.menu(*tokens))
        self.page.get_by_role("menuitem", name=label, exact=True).click()

    def set_theme(self, mode):
        self.page.evaluate("mode => owlbear.setTheme(mode)", mode)

    def broadcast(self, channel, data):
        """Sends what any other extension in this tab could."""
        message = {"channel": channel, "data": data}
        self.page.evaluate("message => owlbear.askRoom('BROADCAST_SEND_MESSAGE', message)", message)
