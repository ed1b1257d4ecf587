"""Players in the app's file of games."""

import json
from pathlib import Path

from tests.app.paging import GRANNY, Page, in_a_loop

MIA, BEN, OTHER = "a" * 16, "b" * 16, "c" * 16
RELEASED = Path(__file__).with_name("stored") / "version-1.json"


async def with_players(**animals):
    page = await Page.open()
    for id_, (animal, name) in animals.items():
        await page.ask("edit_player", id_, body={"new": True, "animal": animal, "name": name})
    return page


async def players(page):
    return (await page.ask("players"))["players"]


async def file_of(page, **progress):
    file = await page.ask("save_games")
    file["players"][0] |= progress
    return file


@in_a_loop
async def test_a_file_brings_its_players_once_and_the_best_of_both_is_kept():
    here = await with_players(**{OTHER: ("cat", "MIA")})
    there = await with_players(**{MIA: ("cat", "Mia"), BEN: ("bear", "")})
    first = await file_of(there, stars={"color-1": 3, "color-2": 1}, stickers=["race"])
    assert await here.ask("load_games", body=first) == {"players": 1, "same_looks": 1}

    # By now she is known by her id, whatever she is called.
    await there.ask("edit_player", MIA, body={"name": "Maria", "animal": "pig"})
    later = await file_of(there, stars={"color-1": 1, "color-2": 2}, stickers=["pair", "race"])
    for file in (later, first, await here.ask("save_games")):
        assert await here.ask("load_games", body=file) == {}
    mia, ben = await players(await Page.open(here.database.rows))
    assert (mia["choices"]["name"], ben["id"]) == ("MIA", BEN)
    assert mia["stars"] == {"color-1": 3, "color-2": 2}
    assert sorted(mia["stickers"]) == ["pair", "race", "three_stars"]
    await there.ask("load_games", body=await here.ask("save_games"))
    assert len(await players(there)) == 2


@in_a_loop
async def test_two_foxes_stay_two():
    here = await with_players(**{OTHER: ("fox", "")})
    file = await (await with_players(**{MIA: ("fox", ""), BEN: ("fox", "")})).ask("save_games")
    for _ in range(2):
        await here.ask("load_games", body=file)
        assert len(await players(here)) == 2


@in_a_loop
async def test_a_loaded_game_is_still_its_childs():
    there = await with_players(**{MIA: ("cat", "Mia")})
    wanted = {"people": [{"animal": "cat", "profile": MIA}], "bots": ["gentle"], "start": True}
    await there.ask("new_table", body=wanted)
    here = await with_players(**{BEN: ("cat", ""), OTHER: ("cat", "Mia")})
    await here.ask("load_games", body=await there.ask("save_games"))
    assert (await here.ask("players"))["left"].keys() == {OTHER}


@in_a_loop
async def test_players_that_are_damaged_or_too_many_are_counted():
    file = await (await with_players(**{MIA: ("cat", "")})).ask("save_games")
    (mia,) = file["players"]
    file["players"] = [7, mia | {"stars": {"x": 9}}, *(mia | {"id": f"{n:016}"} for n in range(30))]
    page = await Page.open({f"player/here/{BEN}/": "{"})
    assert await page.ask("load_games", body=file) == {"damaged": 2, "players": 24, "no_room": 6}
    assert (await page.ask("players"))["damaged"] == (await page.ask("save_games"))["damaged"] == 1


@in_a_loop
async def test_the_released_apps_games_become_the_first_players_and_no_guest_sees_any():
    page = await Page.open(json.loads(RELEASED.read_bytes())["rows"])
    before = await page.ask("players")
    assert before["players"] == []
    await page.ask("edit_player", MIA, body={"new": True, "animal": "lion"})
    assert (await page.ask("players"))["left"] == {MIA: before["left"][""]}
    for request in (["players"], ["edit_player", MIA], ["remove_player", MIA]):
        assert (await page.ask(*request, token=GRANNY))["code"] == "not_found"
