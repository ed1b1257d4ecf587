import json

import pytest

from tests.app.paging import Page, in_a_loop


async def family():
    """A device with a finished game and an unfinished one, and the latter's player."""
    page = await Page.open()
    await (await page.deal()).play()
    return page, await (await page.deal(target=100)).play(3)


async def resume(page):
    (game,) = (await page.ask("home"))["unfinished"]
    return await page.join(game["code"])


@in_a_loop
async def test_games_move_to_another_device_and_back_and_none_is_doubled_or_set_back():
    phone, player = await family()
    await player.close()
    first = await phone.ask("save_games")
    tablet = await Page.open()
    assert await tablet.ask("load_games", body=first) == {"added": 2}
    assert await tablet.ask("load_games", body=first) == {"known": 2}
    assert await tablet.ask("save_games") == first

    moved = await resume(tablet)
    assert moved.position == player.position
    await moved.play(2)
    await moved.close()
    assert await tablet.ask("load_games", body=first) == {"known": 2}
    second = await tablet.ask("save_games")
    assert await phone.ask("load_games", body=second) == {"known": 1, "added": 1}
    assert (await resume(phone)).position == moved.position


@in_a_loop
async def test_a_file_brings_back_a_removed_game_but_not_one_that_has_ended():
    page = await Page.open()
    player = await (await page.deal()).play(3)
    await player.close()
    saved = await page.ask("save_games")
    await page.ask("abandon", player.table["code"])
    assert await page.ask("load_games", body=saved) == {"added": 1}
    player = await (await resume(page)).play()
    await player.send("start", step=player.table["step"])
    assert await page.ask("load_games", body=saved) == {"known": 1}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("finished 0 time", "noon"),
        ("finished 0 players 0 animal", "dragon"),
        ("finished 0 record rounds 0 moves 1", "0 jump"),
        ("finished 0 record rounds 0 moves", []),
        ("unfinished 0 journal 1 move", "3 draw"),
        ("unfinished 0 journal", []),
        ("unfinished 0 snapshot setup seats", []),
        ("unfinished 0 snapshot setup seats 1 bot", "wizard"),
        ("unfinished 0", None),
    ],
)
@in_a_loop
async def test_a_damaged_game_is_left_out_and_counted(path, value):
    place = saved = await (await family())[0].ask("save_games")
    *steps, last = [int(step) if step.isdigit() else step for step in path.split()]
    for step in steps:
        place = place[step]
    place[last] = value
    assert await (await Page.open()).ask("load_games", body=saved) == {"added": 1, "damaged": 1}


@in_a_loop
async def test_a_file_loads_as_editors_save_it_and_another_kind_is_named():
    page, _ = await family()
    saved = await page.ask("save_games")
    text, rows = json.dumps(saved, indent=4, ensure_ascii=False), dict(page.database.rows)
    for data in (text.encode("utf-16"), text.replace("\n", "\r\n").encode("utf-8-sig")):
        assert await page.ask("load_games", body=data) == {"known": 2}
    saved["finished"][0]["record"]["note"] = "Grandpa's best game"
    assert await page.ask("load_games", body=saved) == {"known": 2}
    wrong = {
        "empty": b"",
        "not_json": text[:200].encode(),
        "newer": {**saved, "format": "silentsix-games/2"},
        "one_game": saved["finished"][0]["record"],
        "not_a_record": [1],
    }
    for kind, body in wrong.items():
        assert (await page.ask("load_games", body=body))["detail"]["kind"] == kind
    assert page.database.rows == rows
