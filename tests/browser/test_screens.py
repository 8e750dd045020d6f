"""Every screen, at every width: accessible, inside the table, and safe from odd names."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hearts_widget import Decision
from hearts_widget.drawing.bundles import bundle
from hearts_widget.table import Session

from .positions import after_cards, moon_for_south
from .table import Mouse

WIDTHS = (260, 340, 592, 1400, 848)
NAMES = ["<img src=x onerror=alert(1)>", "W" * 500, "👩‍👩‍👧‍👦🃏" * 20, "שלום <b>עולם</b>"]
LONG_REASON = " ".join(["K♠ wins the queen in 4 of 10 imagined deals; 4♠ is safe."] * 4)
PANELS = [
    ["Scores"],
    ["Last trick"],
    ["Cards out"],
    ["Help"],
    ["Help", "Controls"],
    ["Menu"],
    ["Menu", "Options"],
    ["Menu", "Options", "Rules"],
    ["Menu", "Options", "Table"],
    ["Menu", "Statistics"],
    ["Menu", "Resign"],
    ["Menu", "New match"],
]
# A theme changes only colours, and none on the felt.
AUDITS = {
    "dark": (".dialog, .notice, .pane", {"runOnly": ["color-contrast"]}),
    "light": (".shell", {}),
}
AXE = """async ([part, options]) => (await axe.run({fromShadowDom: [".hearts-widget", part]},
  {resultTypes: ["violations"], ...options})).violations
  .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.target}`))"""
FAULTS = """async (table, width) => {
  while (table.offsetWidth !== width) await new Promise(requestAnimationFrame);
  // The cards make way for the prompt once it has been measured, which is in the next frame.
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  const box = element => element.getBoundingClientRect();
  const all = selector => [...table.querySelectorAll(selector)];
  const name = element => element.ariaLabel ?? element.className;
  const frame = box(table);
  const outside = all(".plate, .button, .bubble, .dialog, .notice, .face, .progress")
    .filter(each => box(each).left < frame.left - 1 || box(each).right > frame.right + 1);
  const scrolling = [document.documentElement, ...all(".dialog, .dialog-body")]
    .filter(each => each.scrollWidth > each.clientWidth);
  const cutOff = all(":is(.dialog-menu, .dialog-tabbed, .dialog-strip) .dialog-body")
    .filter(each => each.scrollHeight > each.clientHeight);
  const solid = all(".plate, :is(.controls, .timeline) .button, .strip, .looking-back,"
    + " .progress, .chip, .trick .card, .pass, .bubble")
    .filter(each => each.checkVisibility({visibilityProperty: true}));
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  return [
    ...outside.map(each => `outside: ${name(each)}`),
    ...scrolling.map(each => `scrolls sideways: ${name(each)}`),
    ...cutOff.map(each => `cut off: ${name(each.parentElement)}`),
    ...solid.flatMap((a, index) => solid.slice(index + 1).filter(b => overlap(box(a), box(b)))
      .filter(b => !a.contains(b)).map(b => `overlap: ${name(a)} and ${name(b)}`)),
  ];
}"""


IN_A_TALL_FRAME = """async ([source, snapshot]) => {
  document.body.innerHTML = `<div style="height: 500px; overflow: hidden"><iframe
    allow="fullscreen 'none'" style="width: 900px; height: 11000px; border: 0"></iframe></div>`;
  const frame = document.querySelector("iframe").contentWindow;
  const url = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
  const widget = (await frame.eval(`import("${url}")`)).default;
  frame.Element.prototype.requestFullscreen = () => Promise.reject();
  widget.render({model: {get: () => snapshot, on() {}, send() {}}, el: frame.document.body});
}"""


class Wordy:
    def __call__(self, view):
        return Decision(view.legal[0], LONG_REASON)

    def pass_cards(self, view):
        return Decision(view.hand[:3], LONG_REASON)


def passing(seat):
    host = seat(names=NAMES, adviser=Wordy())
    host.table.press("Hint")
    expect(host.table.root.locator(".hinted")).to_have_count(3)
    yield "passing", host
    for card in host.table.cards()[:3]:
        Mouse.choose(host.table, card)
    yield "ready to pass", host
    host.table.press("Pass left")
    host.table.wait_for_turn()
    yield "continue", seat()


def panels(seat):
    host = seat(after_cards(moon_for_south(target=27), 48), names=NAMES)
    table = host.table
    host.session.set_options(jack_of_diamonds=True)
    host.session.handle("nonsense")
    host.flush()
    yield "notice", host
    table.press("Dismiss")
    expect(table.notice).to_have_count(0)
    for path in PANELS:
        table.press(*path)
        yield path[-1], host
        table.press("Close")
    table.move(Mouse)
    table.wait_for_beat("sheet")
    yield "sheet", host
    host.session.resign()
    host.flush()
    table.wait_for_beat("final")
    yield "standing", host


def stepping(seat):
    mid_trick = after_cards(moon_for_south(), 3)
    yield "paused", seat(mid_trick, names=NAMES, paused=True)
    host = seat(after_cards(moon_for_south(), 2), names=NAMES, players=[Wordy()] * 4)
    table = host.table
    table.press("Step")
    expect(table.prompt).to_contain_text(LONG_REASON)
    yield "watching", host
    table.press("Step", "Undo", "Step back", "Inspector")
    table.pane.locator("[data-waiting=false]").wait_for()
    yield "inspecting the past", host
    table.press("Close Inspector", "Lines 2")
    yield "lines", host
    table.press("Play on from here", "Pause")
    yield "study", host


def layout_faults(host):
    for width in WIDTHS:
        host.page.set_viewport_size({"width": width, "height": 720})
        yield from (f"at {width}, {fault}" for fault in host.table.root.evaluate(FAULTS, width))


def axe_faults(host, only_dialog):
    if not host.page.evaluate("'axe' in window"):
        host.page.evaluate(Axe().axe_script)
    for theme, (part, options) in AUDITS.items():
        host.set_theme(theme)
        if host.page.locator(part).count():
            faults = host.page.evaluate(AXE, [".dialog" if only_dialog else part, options])
            yield from (f"in {theme}, {fault}" for fault in faults)


@pytest.mark.parametrize("screens", [passing, panels, stepping])
def test_every_screen_fits_every_width_and_satisfies_axe_in_both_themes(seat, screens):
    faults = []
    for name, host in screens(seat):
        # The table under these panels is the same, and was audited before the first was opened.
        found = (*layout_faults(host), *axe_faults(host, any(name in path for path in PANELS)))
        faults += [f"{name}: {fault}" for fault in found]
        expect(host.table.root.locator("img, bdi *")).to_have_count(0)
    assert not faults, "\n".join(faults)


def test_names_are_shown_as_typed_and_whole_in_a_phones_final_standing(seat):
    host = seat(after_cards(moon_for_south(target=1), 52), names=NAMES, width=274)
    expect(host.table.root.locator(".plate-name").first).to_have_text(NAMES[0])
    host.session.set_options(names=["Aleksandra", "West", "North", "East"])
    host.flush()
    names = host.table.dialog.locator("li bdi")
    expect(names.first).to_have_text("Aleksandra")
    assert names.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")


def test_too_narrow_a_space_offers_full_screen(seat):
    host = seat(seed=1)
    host.page.evaluate("document.querySelector('main').style.width = '200px'")
    host.page.get_by_role("button", name="Full screen").click()
    expect(host.table.hand.first).to_be_visible()


def test_a_refused_full_screen_fills_only_what_is_seen_of_a_tall_frame(seat):
    page = seat(seed=1).page
    page.evaluate(IN_A_TALL_FRAME, [bundle("widget.js"), Session(seed=1).snapshot()])
    frame = page.frame_locator("iframe")
    frame.locator(".hand button").first.focus()
    page.keyboard.press("z")
    expect(frame.locator(".full")).to_have_css("height", "500px")
    expect(frame.get_by_role("button", name="Hint")).to_be_in_viewport()
