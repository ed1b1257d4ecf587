"""Odd input on each way into the app. `test_pyodide` runs these again, so they use no pytest."""

import json
from collections import Counter
from pathlib import Path
from random import Random

from tests.app.paging import GRANNY, Page, Session, in_a_loop
from tests.host.damage import NEW_TABLE, ODDITIES, damaged, good_commands

TESTS = Path(__file__).parent.parent
RECORD = json.loads((TESTS / "cases" / "lazy-8-skips.json").read_bytes())
BACKUP = json.loads((TESTS / "app" / "stored" / "version-1.json").read_bytes())["file"]


def nested(depth, around="{}"):
    """As a field that no reader knows, which is where they go deepest."""
    return f'{{"note": {"[" * (depth - 1)}{"]" * (depth - 1)}{", " * (around != "{}")}{around[1:]}'


@in_a_loop
async def test_nesting_is_taken_up_to_the_limit_and_refused_past_it():
    page = await Page.open()
    code = await page.ask("new_table")
    ways_in = [
        (["replay", 1], RECORD),
        (["load_games"], BACKUP),
        (["keep_invitation", code], {}),
    ]
    for request, good in ways_in:
        assert "code" not in await page.ask(*request, body=nested(100, json.dumps(good)).encode())
    for request, good in [*ways_in, (["chances", 1, 0], RECORD), (["new_table"], {})]:
        for text in (nested(101, json.dumps(good)), "[" * 100_000, '{"a":' * 20_000):
            assert (
                "limit is 100 levels" in (await page.ask(*request, body=text.encode()))["message"]
            )
    refusal = await page.ask("load_games", body=("[" * 100_000).encode("utf-16"))
    assert "limit is 100 levels" in refusal["message"]


@in_a_loop
async def test_a_guests_nesting_is_refused_and_the_table_goes_on():
    page = await Page.open()
    host = await page.join(code := await page.ask("new_table"))
    for guest in (Session(page, GRANNY), await page.join(code, GRANNY)):
        guest.write(('{"id": "a", "note": ' + "[" * 4000).encode())
        assert "limit is 100 levels" in (await guest.hear())["message"]
    for depth, refusal in ((2000, "malformed"), (100_000, "too_large")):
        head = f'["{GRANNY}", ["replay", {"[" * depth}{"]" * depth}]]'
        assert (await page.post_as_it_is(head, b"").get())[1]["code"] == refusal
    assert (await host.send("add_bot", bot="gentle"))["type"] == "update"


@in_a_loop
async def test_the_longest_round_that_fits_in_a_file_is_read_and_let_go():
    """Its history must not be freed by recursion."""
    page, talk = await Page.open(), json.loads(json.dumps(RECORD))
    talk["rounds"][0]["moves"] = ["0 talk"] * 50_000
    assert (await page.ask("replay", 1, body=talk))["detail"]["kind"] == "too_large"
    file = {**BACKUP, "finished": [{**BACKUP["finished"][0], "record": talk}], "unfinished": []}
    assert await page.ask("load_games", body=file) == {"damaged": 1}


@in_a_loop
async def test_a_damaged_command_gets_one_answer_and_if_refused_changes_nothing():
    rng, answers, page = Random(1), Counter(), await Page.open()
    player = await page.join(code := await page.ask("new_table", body=NEW_TABLE))
    table = page.app._host.rooms[code].table
    for number in range(1000):
        before, rows = table.state, dict(page.database.rows)
        command = {"id": f"id{number}", **rng.choice(good_commands(before))}
        player.write(damaged(command, rng) if number % 10 else command)
        answer = await player.hear()
        answers[answer.get("code", "accepted")] += 1
        if not player.is_open:
            assert (answer["code"], page.database.rows) == ("too_large", rows)
            player = await page.join(code)
        elif answer["type"] == "refused":
            assert (table.state is before, page.database.rows) == (True, rows)
    assert "server_error" not in answers
    assert min(answers["accepted"], answers["malformed"]) > 20


@in_a_loop
async def test_a_damaged_request_or_file_is_met_or_refused():
    rng, answers, page = Random(2), Counter(), await Page.open()
    code = await page.ask("new_table", body=NEW_TABLE)
    requests = [
        (["new_table"], NEW_TABLE),
        (["replay", 1], RECORD),
        (["load_games"], BACKUP),
        (["keep_invitation", code], {"key": "k"}),
        (["games", "finished", 0], RECORD),
        (["record", code, 1], RECORD),
        (["remove_game", code, 1], RECORD),
    ]
    for _ in range(700):
        request, good = rng.choice(requests)
        request = [rng.choice(ODDITIES) if rng.random() < 0.2 else each for each in request]
        is_met, answer = await page.post(*request, body=damaged(good, rng)).get()
        answers["met" if is_met else answer["code"]] += 1
    assert "server_error" not in answers
    assert min(answers[kind] for kind in ("met", "malformed", "bad_record", "not_found")) > 20
    again = await (await Page.open()).ask("load_games", body=await page.ask("save_games"))
    assert "damaged" not in again
