"""Exchange cards that a seat cannot know, and nothing that it is given may change.

The libraries' own tests pass an environment that shows every hand.
"""

from itertools import islice
from random import Random

import pytest
from gymnasium.utils.env_checker import data_equivalence

from silentsix import envs
from silentsix.envs.episode import Episode
from silentsix.envs.gymnasium import SilentSixEnv
from silentsix.rules import Phase
from tests.bots.test_every_bot import with_hidden_cards_exchanged
from tests.envs.playing import HOUSE_RULES, random_positions
from tests.envs.test_openspiel import load, long_round, stacked_state


def from_pettingzoo(players, seat):
    env = envs.env(players, render_mode="ansi")

    def given():
        env.reset()
        agent = env.possible_agents[seat]
        rendered = env.render() if env.agent_selection == agent else None
        return env.observe(agent), env.infos[agent], rendered

    return given, lambda game: True


def from_gymnasium(players, seat):
    env = SilentSixEnv(["random"] * (players - 1), seat=seat, render_mode="ansi")
    # On another seat's turn the bots would move, and rightly show their cards.
    return lambda: (env.reset(), env.action_masks(), env.render()), lambda g: g.round.turn == seat


@pytest.mark.parametrize("rules", [None, HOUSE_RULES])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("adapter", [from_pettingzoo, from_gymnasium])
def test_pettingzoo_and_gymnasium(adapter, players, rules, monkeypatch):
    def start_from(game):
        monkeypatch.setattr(Episode, "deal", lambda dealer, _: dealer.take_up(game))

    rng, exchanges = Random(0), 0
    for seat in range(players):
        given, applies = adapter(players, seat)
        for game in islice(random_positions(players, seat, rules), 150):
            if game.round.phase is Phase.TURN and applies(game):
                other = with_hidden_cards_exchanged(game, seat, rng)
                exchanges += other.round.hands != game.round.hands
                start_from(game)
                truly = given()
                start_from(other)
                assert data_equivalence(truly, given(), exact=True)
    assert exchanges > 20


def from_openspiel(state, seat):
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.is_chance_node() or state.legal_actions(seat),
        state.resample_from_infostate(seat, Random(0).random).history(),
    )


def test_openspiel_with_two_stacked_decks():
    moves = ["play G2", "draw", "draw", "play G5"]
    one = stacked_state(["G2 R2 R3 R4 R5", "Y3 Y4 Y5 Y6 Y7", ""], "G9", "B3 G5", moves)
    other = stacked_state(["R5 R4 G2 R3 R2", "B7 B6 B5 B4 B3", "G1"], "G9", "Y9 G5", moves)
    assert from_openspiel(one, 0) == from_openspiel(other, 0)
    assert from_openspiel(one, 1) != from_openspiel(other, 1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_openspiel_through_a_round_with_a_reshuffle(players):
    rng, exchanges = Random(1), 0
    for state in long_round(load(players=players), rebuilds=1)[::4]:
        seat = rng.randrange(players)
        other = state.resample_from_infostate(seat, rng.random)
        exchanges += str(other) != str(state)
        assert from_openspiel(state, seat) == from_openspiel(other, seat)
    assert exchanges > 20
