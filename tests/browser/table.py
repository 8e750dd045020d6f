"""One view of the table, used as a player would use it."""

from playwright.sync_api import expect

# The strip of a card that no neighbour covers, in pixels from its top left corner.
CORNER = {"x": 20, "y": 24}
READY = ".felt:not([inert]) .hand .legal, .dialog"
AT_REST = """table => Promise.allSettled(table.getAnimations({subtree: true})
    .filter(animation => animation.effect.getTiming().iterations !== Infinity)
    .map(animation => animation.finished))"""
# Beats last under half a second at full speed. Their lengths have unit tests of their own.
HASTEN = """() => { const wait = window.unhurried ??= setTimeout;
  window.setTimeout = (then, ms, ...more) => wait(then, ms < 500 ? ms / 10 : ms, ...more) }"""


class Table:
    def __init__(self, host):
        self.page = host.page
        self.root = host.locator(".shell")
        self.hand = self.root.locator(".hand button")
        self.legal = self.root.locator(".hand .legal")
        self.trick = self.root.locator(".trick .card")
        self.dialog = self.root.get_by_role("dialog")
        self.prompt = self.root.locator(".bubble")
        self.notice = self.root.locator(".notice")
        self.timeline = self.root.locator(".timeline")
        self.pane = self.root.locator(".pane")
        self.root.wait_for()

    def button(self, name):
        place = self.dialog if self.dialog.count() else self.root
        return place.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def card(self, card):
        return self.root.locator(f'.hand [data-card="{card}"]')

    def cards(self, which=None):
        return (which or self.hand).evaluate_all("all => all.map(card => card.dataset.card)")

    def labels(self, which):
        return which.evaluate_all("all => all.map(each => each.ariaLabel)")

    def wait_for_turn(self):
        """Waits until there is a card to choose or a panel to answer."""
        self.root.locator(READY).first.wait_for()

    def wait_for_beat(self, beat):
        expect(self.root).to_have_attribute("data-beat", beat)

    def rest(self):
        """Waits until nothing is moving."""
        self.root.evaluate(AT_REST)

    def move(self, hands):
        """Makes the next move, or leaves the score sheet. False once the match is over."""
        self.wait_for_turn()
        beat = self.root.get_attribute("data-beat")
        if beat == "sheet":
            hands.press(self.button("Next deal"))
        elif self.root.locator(".pass").count():
            for card in self.cards()[-3:]:
                hands.choose(self, card)
            hands.press(self.root.locator(".pass button"))
        elif beat != "final":
            card = self.cards(self.legal)[0]
            hands.choose(self, card)
            self.card(card).wait_for(state="detached")
        return beat != "final"

    def strip(self, name):
        """The timeline's slider of "Deals" or of "Tricks"."""
        return self.timeline.get_by_role("slider", name=name)

    def point_on(self, strip, share):
        """Where on the page a share of the way along a strip is."""
        self.strip(strip).scroll_into_view_if_needed()
        box = self.strip(strip).bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2

    def wait_for_cursor(self, cursor):
        """Waits until the felt shows this many moves, not only the timeline's thumb."""
        expect(self.timeline).to_have_attribute("data-cursor", str(cursor))

    def face_up(self):
        return set(self.cards(self.root.locator(":is(.hand, .opponent) [data-card]")))

    def play_out(self, hands):
        self.page.evaluate(HASTEN)
        while self.move(hands):
            pass
        self.page.evaluate("void (window.setTimeout = unhurried)")


class Mouse:
    @staticmethod
    def choose(table, card):
        table.card(card).click(position=CORNER)

    @staticmethod
    def press(button):
        button.click()


class Finger:
    @staticmethod
    def choose(table, card):
        table.card(card).tap(position=CORNER)

    @staticmethod
    def press(button):
        button.tap()


class Keys:
    """Only ever presses keys, so the table itself has to keep the focus in the right place."""

    @staticmethod
    def choose(table, card):
        focused = table.hand.and_(table.root.locator(":focus"))
        expect(focused).to_have_count(1)
        cards = table.cards()
        distance = cards.index(card) - cards.index(table.cards(focused)[0])
        for _ in range(abs(distance)):
            table.page.keyboard.press("ArrowRight" if distance > 0 else "ArrowLeft")
        table.page.keyboard.press("Enter")

    @staticmethod
    def press(button):
        button.page.keyboard.press(button.get_attribute("aria-keyshortcuts") or "Enter")
