"""Plays games up to a caller's next real choice, and deals anew wherever one ends."""

from typing import NamedTuple

from silentsix.kernel.block import (
    WORDS,
    Block,
    Config,
    Episode,
    Pending,
    Seen,
    block_at,
    episode_at,
    pending_at,
    seen_at,
)
from silentsix.kernel.cards import fits_on, lowest, of_seat, ranks_of, seat_after, set_seat
from silentsix.kernel.chance import advanced
from silentsix.kernel.compiling import compiled, inlined
from silentsix.kernel.lanes import (
    Ints,
    Lanes,
    Sets,
    Weights,
    Words,
    count,
    every,
    every_set,
    lanes_with,
    load,
    store,
    where,
)
from silentsix.kernel.masks import SUIT_SIZE, WILDS
from silentsix.kernel.playout import deal
from silentsix.kernel.policy import put_off
from silentsix.kernel.turn import count_cards, make, propose
from silentsix.rules import DECK

CALLER = -1
"""The style of a seat whose choices the caller makes."""

_POINTS = tuple(card.points for card in DECK[:SUIT_SIZE])


class Tables(NamedTuple):
    """The first four have a block for each `WIDTH` games. The last two are scratch space."""

    rounds: Words
    episodes: Words
    seen: Words
    last_seen: Words
    """How each game that ended looked to the seat that chose last."""
    moves: Words
    fresh: Words


class Setup(NamedTuple):
    config: Config
    target: int
    """0 for single rounds."""
    styles: Ints
    """Clockwise from `Episode.home`."""
    policies: Weights


@compiled
def advance(tables: Tables, setup: Setup, is_reset: bool) -> None:
    """Make the caller's plays, and go on until each game has another choice for it.

    A play that is not legal forfeits its game. With `is_reset`, all games begin anew.
    """
    for index in range(len(tables.rounds)):
        rounds, games = block_at(tables.rounds, index), episode_at(tables.episodes, index)
        # A game that ends before the caller has had a choice in it is not reported.
        has_chosen = every(0 if is_reset else -1)
        ends = ranks_of(games.card & seen_at(tables.seen, index).playable & has_chosen) == 0
        for seat in range(setup.config.players):
            games.winners[seat] = ends & has_chosen & (games.seat != seat)
        deals = ends
        while True:
            if lanes_with(deals):
                _look(rounds, games, seen_at(tables.last_seen, index), setup, ends & has_chosen)
                has_chosen &= ~ends
                _deal(tables, index, setup, deals, ends)
            _play_on(tables.rounds[index : index + 1], tables.moves, games, setup)
            deals = rounds.over
            if not lanes_with(deals):
                break
            ends = _settle(rounds, games, setup, has_chosen)
        games.seat = rounds.turn
        _look(rounds, games, seen_at(tables.seen, index), setup, every(-1))


@inlined
def _play_on(table: Words, moves: Words, games: Episode, setup: Setup) -> None:
    rounds, move = block_at(table, 0), pending_at(moves, 0)
    while True:
        propose(table, moves, setup.config, setup.policies, True)
        rests = _ask_caller(rounds, move, games, setup.config) | rounds.over
        games.has_drawn = where(rests, games.has_drawn, move.is_stuck & move.draws)
        if not lanes_with(~rests):
            return
        make(table, moves, setup.config, True)


@inlined
def _ask_caller(rounds: Block, move: Pending, games: Episode, config: Config) -> Lanes:
    """Puts in the plays that the caller gave, and returns the lanes that wait for one."""
    is_callers = (of_seat(rounds.styles, rounds.turn, config.players) == CALLER) & move.plays
    has_choice = ranks_of((move.options ^ lowest(move.options)) | (move.options & WILDS)) != 0
    is_given = ranks_of(games.card) != 0
    move.card = where(is_given, games.card, move.card)
    move.face = where(is_given, games.face, move.face)
    games.card = every_set(0)
    waits = is_callers & has_choice & ~is_given
    put_off(rounds, move, waits)
    return waits


@inlined
def _settle(rounds: Block, games: Episode, setup: Setup, has_chosen: Lanes) -> Lanes:
    """Scores the rounds that are over, and returns the lanes where the game is over too."""
    players, standings = setup.config.players, rounds.sizes
    ends = rounds.over
    if setup.target:
        ends, standings = every(0), games.scores
        for seat in range(players):
            games.scores[seat] += _points(rounds.hands[seat]) & rounds.over
            ends |= games.scores[seat] >= setup.target
    best = standings[0]
    for seat in range(1, players):
        best = where(standings[seat] < best, standings[seat], best)
    for seat in range(players):
        games.winners[seat] |= (standings[seat] == best) & ends & has_chosen
    return ends


@inlined
def _points(hand: Sets) -> Lanes:
    points = every(0)
    for rank in range(SUIT_SIZE):
        points += count(hand & every(1 << rank)) * _POINTS[rank]
    return points


@inlined
def _deal(tables: Tables, index: int, setup: Setup, deals: Lanes, is_new_game: Lanes) -> None:
    """A lane's deals depend on only its own seed."""
    games, fresh = episode_at(tables.episodes, index), block_at(tables.fresh, 0)
    players, seed = setup.config.players, games.seed
    for word in range(WORDS):
        store(tables.fresh[0], word, every(0))
    following = where(is_new_game, 0, seat_after(games.first, players, 1))
    fresh.turn = games.first = where(deals, following, games.first)
    fresh.pile_stream, fresh.choice_stream = seed, advanced(seed, 1)
    deal(tables.fresh, setup.config)
    count_cards(fresh, setup.config)

    games.home = seat_after(games.home, players, is_new_game & 1)
    for place in range(players):
        seat = seat_after(games.home, players, place)
        set_seat(fresh.styles, seat, players, every(setup.styles[place]))
        games.scores[place] &= ~is_new_game
    games.has_drawn &= ~deals
    games.card &= ~deals
    games.seed = seed[0], seed[1] - deals, seed[2] - (deals & (seed[1] == -1)), seed[3]
    old, new = tables.rounds[index], tables.fresh[0]
    for word in range(WORDS):
        store(old, word, where(deals, load(new, word), load(old, word)))


@inlined
def _look(rounds: Block, games: Episode, seen: Seen, setup: Setup, looks: Lanes) -> None:
    """The one way out for what a round holds. The lanes that do not look keep what they saw."""
    players = setup.config.players
    hand = of_seat(rounds.hands, games.seat, players)
    seen.hand = where(looks, hand, seen.hand)
    seen.playable = where(looks, hand & fits_on(rounds.face), seen.playable)
    seen.discards = where(looks, rounds.spent | rounds.top, seen.discards)
    seen.top = where(looks, rounds.top, seen.top)
    seen.face = where(looks, rounds.face, seen.face)
    seen.kept = where(looks, rounds.kept, seen.kept)
    seen.seat = where(looks, games.seat, seen.seat)
    seen.pile_size = where(looks, count(rounds.pile | rounds.buried), seen.pile_size)
    seen.rebuilds = where(looks, rounds.rebuilds, seen.rebuilds)
    seen.has_drawn = where(looks, games.has_drawn, seen.has_drawn)
    seen.silent = where(looks, rounds.silent & ~rounds.over, seen.silent)
    seen.over = where(looks, rounds.over, seen.over)
    for at in range(players):
        seat = seat_after(games.seat, players, at)
        seen.lacked[at] = where(looks, of_seat(rounds.lacked, seat, players), seen.lacked[at])
        seen.lacks[at] = where(looks, of_seat(rounds.lacks, seat, players), seen.lacks[at])
        seen.sizes[at] = where(looks, of_seat(rounds.sizes, seat, players), seen.sizes[at])
        seen.scores[at] = where(looks, of_seat(games.scores, seat, players), seen.scores[at])
