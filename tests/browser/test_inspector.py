import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hearts_widget import Decision, Expert, Match, MonteCarlo, Seat, TreeSearch

OVERFLOW = "pane => pane.scrollWidth - pane.clientWidth"
COVERED = """badges => badges.filter(badge => badge.getBoundingClientRect().right
  > (badge.parentElement.nextElementSibling?.getBoundingClientRect().left ?? Infinity) + 0.5)
  .map(badge => badge.textContent)"""


class Inspector:
    def __init__(self, host):
        self.host, self.page = host, host.page
        host.table.root.focus()
        self.page.keyboard.press("i")
        self.root = self.page.locator(".inspector")
        self.find = self.root.locator

    def open(self, panel):
        self.find(f"[data-act=panel][data-value={panel}]").click()
        self.find(f"[data-panel={panel}]").wait_for()

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def is_at(self, step):
        expect(self.find(".stepper")).to_have_attribute("data-step", str(step))


@pytest.fixture
def inspector(seat):
    def inspector(player, **options):
        host = seat(seed=19, passing=False, players=[player] * 4, **options)
        while len(host.session.step().view.legal) < 3:
            pass
        host.flush()
        return Inspector(host)

    return inspector


def test_samples_are_stepped_dragged_and_run_through(inspector):
    pane = inspector(MonteCarlo(samples=6))
    pane.open("imagines")
    pane.find("summary").nth(1).click()
    pane.press("One on")
    pane.is_at(1)
    pane.page.keyboard.press("Enter")
    pane.is_at(2)
    expect(pane.find("details").nth(1)).to_have_attribute("open", "")

    slider = pane.find("input[type=range]")
    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    pane.page.mouse.move(box["x"] + 2, middle)
    pane.page.mouse.down()
    pane.is_at(0)
    pane.page.mouse.move(box["x"] + box["width"], middle, steps=4)
    pane.is_at(5)
    pane.page.mouse.up()

    pane.press("To the start")
    pane.is_at(0)
    pane.press("Run through")
    pane.is_at(5)
    expect(pane.find("[data-act=auto]")).to_have_attribute("aria-label", "Run through")
    expect(slider).to_have_value("5")


def test_a_tree_is_opened_and_stepped_then_another_player_takes_the_seat(inspector):
    pane = inspector(TreeSearch(iterations=30))
    decision = pane.host.session.decisions[-1]
    pane.open("tree")
    other = decision.candidates[1].move
    pane.find(f'.node[data-value="{other}"]').click()
    expect(pane.find(".node.followed").first).to_have_attribute("data-value", other)
    pane.press("Expand")
    expect(pane.find("[data-phase=expand] .node.new")).to_have_count(1)

    pane.open("compare")
    pane.find("select").select_option("montecarlo")
    expect(pane.find(".opinion.second h4")).to_have_text("MonteCarlo, 100 samples")
    pane.find("[data-act=effort]").press("Home")
    expect(pane.find(".opinion.second h4")).to_have_text("MonteCarlo, 3 samples")
    pane.find("[data-act=adopt]").click()
    expect(pane.find("[data-part=player]")).to_have_text("MonteCarlo, 3 samples")
    assert pane.host.session.decisions[-1] == MonteCarlo(samples=3)(decision.view)


def test_no_card_covers_its_neighbours_badge_in_a_crowded_hand(seat):
    hands = [None, None, "♠AKQJT98765432", None]
    host = seat(Match(seed=2, hands=hands, first_pass="hold"), players=[MonteCarlo(samples=4)] * 4)
    while host.session.step().view.seat is not Seat.NORTH:
        pass
    host.flush()
    badges = Inspector(host).page.locator(".opponent .card-badge")
    expect(badges).to_have_count(11)
    host.table.rest()
    assert badges.evaluate_all(COVERED) == []


def test_a_hidden_hand_is_withdrawn_until_it_is_revealed(inspector):
    pane = inspector("classic", reveal=False)
    assert pane.host.session.decisions[-1].view.seat != 0
    pane.press("Reveal all hands")
    expect(pane.find("[data-state=fired]")).to_have_count(1)
    pane.host.queue = []
    pane.host.session.handle({"type": "options", "options": {"reveal": False}})
    pane.page.evaluate("snapshot => hear(JSON.stringify([snapshot]))", pane.host.session.snapshot())
    expect(pane.find(".chip")).to_have_count(0)


def test_a_cells_drawing_neither_styles_the_page_nor_is_styled_by_it(context):
    page = context.new_page()
    drawing = Decision("QS", "Why not?")._repr_html_()
    page.set_content(f"<style>body p.reason {{ color: red }}</style><p class=chip>x</p>{drawing}")
    expect(page.locator("body > p")).to_have_css("display", "block")
    expect(page.locator(".reason")).to_have_css("color", "rgb(17, 17, 17)")
    expect(page.locator("h3")).to_contain_class("jp-toc-ignore")


def test_every_panel_fits_a_narrow_table_and_is_accessible(inspector):
    pane = inspector(Expert(samples=16), width=336)
    pane.host.set_theme("dark")
    for panel in ("knows", "believes", "imagines", "concludes", "compare"):
        pane.open(panel)
        assert pane.page.locator(".pane-body").evaluate(OVERFLOW) == 0
        if panel in ("knows", "concludes"):
            continue  # They have no controls, and each audit takes a second.
        expect(pane.root).to_have_attribute("data-waiting", "false")
        found = Axe().run(pane.page, {"fromShadowDom": [".hearts-widget", ".inspector"]})
        assert found.response["violations"] == []
