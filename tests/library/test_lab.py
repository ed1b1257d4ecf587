"""`silentsix.simulate` and `silentsix.arena`, as a notebook uses them."""

import json

import pytest

import silentsix
from silentsix import Rules, SetupError
from tests.lab.commands import figures
from tests.lab.own_bots import First, Raises


def test_the_functions_give_the_commands_figures():
    results = silentsix.arena(["clever", "gentle", "random"], rounds=600, seed=4)
    said = figures("arena clever gentle random --rounds 600 --seed 4")
    assert results.as_dict() == said
    best = said["bots"][0]
    low, high = best["ci95"]
    assert results.rows()[0] == {
        "bot": "clever",
        "win_rate": best["win_rate"],
        "low": low,
        "high": high,
    }
    simulated = silentsix.simulate(3, rounds=500).as_dict() | {"seconds": 0}
    assert simulated == figures("simulate --players 3 --rounds 500") | {"seconds": 0}


def test_a_bot_from_a_notebook_plays_as_it_does_by_name_and_shows_as_text():
    local = type("<b>", (First,), {})()
    results = silentsix.arena([local, "random"], rounds=30, jobs=2)
    named = silentsix.arena(["tests.lab.own_bots:First", "random"], rounds=30)
    assert results.rows()[1] == named.rows()[1]
    assert "<b>" in str(results)
    assert "&lt;b&gt;" in results._repr_html_()


@pytest.mark.parametrize("talk", [0, 0.2])
def test_rows_of_a_comparison_have_the_same_keys_and_count_a_match_as_one_game(talk):
    rows = silentsix.simulate(2, rounds=30, compare=[Rules(target=60)], talk=talk).rows()
    assert len({tuple(row) for row in json.loads(json.dumps(rows))}) == 1
    value = {(row["rules"], row["measure"]): row["value"] for row in rows}
    assert value["usual rules", "rounds"] == 1 < value["matches to 60", "rounds"]
    alone = silentsix.simulate(2, rounds=30, rules=Rules(target=60), talk=talk).as_dict()
    assert value["matches to 60", "plays"] == pytest.approx(
        alone["mean_plays"] * alone["rounds_per_match"]
    )


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: silentsix.arena("clever"), "2 to 4 players, not 1"),
        (lambda: silentsix.arena(["clever", First]), "an instance"),
        (lambda: silentsix.arena(["clever", Raises()]), "Raises in seat 1 raised KeyError"),
        (lambda: silentsix.simulate(5), "2 to 4 players, not 5"),
        (lambda: silentsix.simulate(["clever"]), "players must be a whole number"),
        (lambda: silentsix.simulate(rounds=1e6), "rounds must be a whole number"),
        (lambda: silentsix.simulate(compare={"draw_one": True}), "made with Rules"),
        (lambda: silentsix.simulate(talk="much"), "from 0 to 1"),
        (lambda: silentsix.simulate(jobs=0), "1 or more"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(SetupError, match=words):
        call()
