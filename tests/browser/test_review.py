from playwright.sync_api import expect

from hearts_widget import Match, review

from .table import Mouse

ENDING = Match.from_position("KS 4S AC", leader="west", trick="9S QS 2S", seed=1)


def test_the_coach_offers_to_take_a_mistake_back_and_is_otherwise_quiet(seat):
    host = seat(ENDING, coach=True)
    table, coach = host.table, host.table.root.locator(".coach")
    Mouse.choose(table, "KS")
    expect(coach).to_contain_text(review(ENDING.after("KS")).mistakes[0].headline)
    table.rest()
    bottoms = table.trick.evaluate_all("all => all.map(it => it.getBoundingClientRect().bottom)")
    assert len(bottoms) == 4
    assert max(bottoms) <= coach.bounding_box()["y"]
    table.press("Take it back")
    expect(table.card("KS")).to_be_visible()
    assert host.match == ENDING

    Mouse.choose(table, "4S")
    expect(table.hand).to_have_count(2)
    table.wait_for_turn()
    expect(coach).to_have_count(0)


def test_a_mistake_is_tried_again_from_the_score_sheet(seat):
    host = seat(ENDING)
    table = host.table
    Mouse.choose(table, "KS")
    table.card("KS").wait_for(state="detached")
    for _ in range(2):
        table.move(Mouse)
    table.wait_for_beat("sheet")
    table.press("Review")
    expect(table.timeline.get_by_role("button", name="Play")).to_be_disabled()

    mistake = table.root.locator('.mistake[data-move="0"]')
    expect(mistake.locator(".price")).to_have_text(
        f"Blunder: it {review(host.match).mistakes[0].price}"
    )
    mistake.click()
    expect(table.card("4S")).to_be_in_viewport(ratio=0.5)
    expect(mistake).to_be_in_viewport(ratio=1)
    Mouse.choose(table, "4S")
    expect(mistake.locator(".retried")).to_have_text("4♠ was as good as any.")
    assert host.match.moves[0] == "4S"
