"""Plays games on `rules`, where each bot is handed its `View`: for the expert, and users' bots."""

import contextlib
import functools
import importlib
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any, cast

import numpy as np

from silentsix.bots import BOT_NAMES, Bot, make_bot
from silentsix.bots.selfplay import positions
from silentsix.kernel.lanes import Ints
from silentsix.lab.experiment import BotError, Experiment, UnknownBotError, seated
from silentsix.lab.tally import ROUND_FIELDS, Tally
from silentsix.rules import GameState, Move, Round, View, record
from silentsix.rules import events as ev
from silentsix.rules.errors import quote


def load_bot(name: str) -> Bot:
    """A user's name may stand for a bot, or for a class or function that makes one."""
    if name in BOT_NAMES:
        return make_bot(name)
    module, _, attribute = name.partition(":")
    if not (module and attribute):
        choices = ", ".join(BOT_NAMES)
        raise UnknownBotError(
            f"there is no bot {quote(name)}: use {choices}, or package.module:name"
        )
    # `python -m` looks in the working folder, but an installed command does not.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found: Any = functools.reduce(
            getattr, attribute.split("."), importlib.import_module(module)
        )
        if isinstance(found, type) or (callable(found) and not hasattr(found, "choose")):
            found = found()
    except (Exception, SystemExit) as error:
        raise UnknownBotError(
            f"the bot {name} cannot be loaded: {type(error).__name__}: {error}"
        ) from error
    if not callable(getattr(found, "choose", None)):
        raise UnknownBotError(f"{name} is not a bot: it has no method choose(view, rng)")
    return cast(Bot, found)


class _FoulError(Exception):
    """A `BotError` that does not have its record yet."""


class _Watched:
    """A bot whose faults are told by name, and whose chance is its own.

    With the table's generator, it could foresee or rig a reshuffle.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._bot: Bot = load_bot(name)
        self.rng = Random()

    def choose(self, view: View, rng: Random) -> Move:
        who = f"the bot {self.name} in seat {view.seat}"
        try:
            move: object = self._bot.choose(view, self.rng)
        except (Exception, SystemExit) as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            what = f"{type(error).__name__}: {error} ({place.filename}, line {place.lineno})"
            raise _FoulError(f"{who} raised {what}") from error
        if not isinstance(move, Move):
            raise _FoulError(f"{who} returned {quote(move)}, which is not a move")
        if move not in view.legal_moves:
            legal = ", ".join(map(str, view.legal_moves))
            raise _FoulError(f"{who} chose '{move}', but its legal moves were: {legal}")
        return view.legal_moves[view.legal_moves.index(move)]


def play(experiment: Experiment, deals: range, rotation: int, tally: Tally) -> Ints:
    """Adds the rounds to `tally`. Returns the standings, by seat and deal."""
    # A bot's own prints must not land among the results.
    with contextlib.redirect_stdout(sys.stderr):
        bots = [_Watched(name) for name in seated(list(experiment.bots), rotation)]
        games = [_play_game(experiment, bots, deal, rotation) for deal in deals]
    rounds = [counts_of(state) for game in games for state in (*game.earlier_rounds, game.round)]
    tally.add_rounds({name: np.array([each[name] for each in rounds]) for name in ROUND_FIELDS})
    tally.match_lengths.add(np.array([game.round_number for game in games]))
    if experiment.rules.target:
        return np.array([game.scores for game in games]).T
    return np.array([[len(hand) for hand in game.round.hands] for game in games]).T


def _play_game(experiment: Experiment, bots: list[_Watched], deal: int, rotation: int) -> GameState:
    dealer = Random(f"{experiment.seed} {deal}")
    rng = Random(f"{experiment.seed} {deal} {rotation}")
    for bot in bots:
        bot.rng.seed(rng.getrandbits(64))
    states = positions(bots, rng, experiment.rules, dealer)
    game = next(states)
    try:
        while not game.is_over:
            game = next(states)
    except _FoulError as foul:
        named = game._replace(players=tuple(bot.name for bot in bots))
        raise BotError(str(foul), record.dumps(named)) from foul.__cause__
    return game


def counts_of(state: Round) -> Counter[str]:
    """A finished round's `ROUND_FIELDS`."""
    counts = Counter(rebuilds=len(state.reshuffles))
    sizes: list[int] = []
    is_silent = False
    for event in state.history:
        match event:
            case ev.Dealt(hand_size=size):
                sizes = [size] * len(state.hands)
            case ev.Played(seat):
                sizes[seat] -= 1
                counts["plays"] += 1
                counts["silent_plays"] += is_silent
            case ev.Drew(seat, _, cause):
                sizes[seat] += 1
                counts["draws"] += cause is ev.Cause.TURN
            case ev.RaceStarted():
                counts["races"] += 1
            case ev.SilenceBegan() | ev.SilenceEnded():
                is_silent = isinstance(event, ev.SilenceBegan)
        counts["largest_hand"] = max(counts["largest_hand"], *sizes)
    return counts
