"""Kills a busy server with SIGKILL, again and again, and looks for a lost move.

Tables of two to four clients play, talk and race over real sockets on loopback. After each kill,
every table must come back at least as far on as any client had been told. At the end the games are
played out and downloaded, and every move that a client was told of must be in a record, in place.
"""

import argparse
import asyncio
import json
import re
import secrets
import sys
import tempfile
import time
import urllib.request
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from silentsix.rules import Talk, record

TABLES = 12
ANIMALS = ["fox", "bear", "cat", "pig"]
LIFE_SECONDS = (0.05, 0.6)
LONG_LIFE_SECONDS = 4.5  # Every tenth life, so that races get decided too.

Json = dict[str, Any]
Moves = Counter[tuple[int, str]]
"""Each move with the table's step after it. Only talk can come twice at one step."""


@dataclass
class Family:
    tokens: list[str]
    code: str = ""
    step: int = 0
    games: int = 0
    told: Moves = field(default_factory=Counter)


class Server:
    def __init__(self, data: str) -> None:
        self.data = data

    async def start(self) -> None:
        options = ["--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", self.data]
        options += ["--limit", "messages_per_second=100000"]
        self.process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "silentsix", *options, stdout=asyncio.subprocess.PIPE
        )
        assert self.process.stdout
        greeting = await self.process.stdout.readline()
        (self.address,) = re.findall(r"http://(\S+)", greeting.decode())

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    def ask(self, path: str, token: str, body: Json | None = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}"}
        request = urllib.request.Request(f"http://{self.address}api/{path}", data, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return bytes(reply.read())

    async def join(self, code: str, token: str) -> tuple[ClientConnection, Json]:
        socket = await connect(f"ws://{self.address}ws", proxy=None)
        await socket.send(json.dumps({"type": "hello", "table": code, "token": token}))
        return socket, json.loads(await socket.recv())


async def send(socket: ClientConnection, command: Json) -> str:
    command_id = secrets.token_hex(6)
    await socket.send(json.dumps({**command, "id": command_id}))
    return command_id


async def seat_family(server: Server, number: int) -> Family:
    family = Family([secrets.token_hex(32) for _ in range(2 + number % 3)])
    settings = {"race": number % 4 == 0, "target": 60 if number % 4 == 1 else None}
    family.code = json.loads(server.ask("tables", family.tokens[0], {"settings": settings}))["code"]
    for token, animal in zip(family.tokens, ANIMALS, strict=False):
        socket, _ = await server.join(family.code, token)
        async with socket:
            command_id = await send(socket, {"type": "sit", "animal": animal})
            while json.loads(await socket.recv())["ack"] != command_id:
                pass
    return family


def move_in(event: Json) -> str | None:
    verbs = {"passed": "pass", "talked": "talk", "race_lost": "last"}
    if event["type"] == "played":
        color = f" {event['color']}" if event["fit"] == "wild" else ""
        return f"{event['seat']} play {event['card']}{color}"
    verb = "draw" if event.get("cause") == "turn" else verbs.get(event["type"])
    return f"{event['seat']} {verb}" if verb else None


def next_command(update: Json, rng: Random) -> Json | None:
    table, you = update["table"], update["you"]
    game, race, seat, step = table["game"], table["race"], you["seats"][0], table["step"]
    if game is None or game["result"]:
        kind = "next_round" if game and not game["result"]["winners"] else "start"
        return {"type": kind, "step": step} if you["host"] else None
    if race:
        is_mine = race["stage"] == "prompt" and seat not in race["called"] + race["too_soon"]
        return (
            {"type": "call", "race": race["id"], "seat": seat, "reaction_ms": 0}
            if is_mine
            else None
        )
    if moves := you["hands"][0]["moves"]:
        return {"type": "move", "move": rng.choice(moves), "step": step}
    if game["silent"] and rng.random() < 0.02:
        return {"type": "say", "seat": seat, "phrase": "wow", "step": step}
    return None


async def play(family: Family, socket: ClientConnection, update: Json, last_game: float) -> None:
    """Plays until the server dies or `last_game` is over, and adds what it heard to `family`."""
    told: Moves = Counter()
    rng = Random()
    with suppress(ConnectionClosed):
        while True:
            if update["type"] == "update":
                step, game = update["table"]["step"], update["table"]["game"]
                told.update((step, move) for move in map(move_in, update["events"]) if move)
                family.step = max(family.step, step)
                family.games = max(family.games, game["number"] if game else 0)
                if game and game["number"] >= last_game and (game["result"] or {}).get("winners"):
                    break
                if command := next_command(update, rng):
                    with suppress(ConnectionClosed):  # What has already arrived must still be read.
                        await send(socket, command)
            update = json.loads(await socket.recv())
    await socket.close()
    family.told |= told


async def live(server: Server, families: list[Family], seconds: float | None) -> int:
    """One life of the server; with no `seconds`, the last. Returns the steps that it had lost."""
    players, lost = [], 0
    for family in families:
        joined = [await server.join(family.code, token) for token in family.tokens]
        lost += max(0, family.step - joined[0][1]["table"]["step"])
        # One more game in the last life shows that the table still plays.
        last_game = float("inf") if seconds else family.games + 1
        players += [play(family, socket, update, last_game) for socket, update in joined]
    playing = asyncio.gather(*players)
    if seconds:
        await asyncio.sleep(seconds)
        await server.kill()
    await asyncio.wait_for(playing, timeout=180)
    return lost


def recorded_moves(server: Server, family: Family) -> Moves:
    moves: Moves = Counter()
    step = 0
    for number in range(1, family.games + 1):
        step += 1  # Clearing the table is a step of its own.
        for each in record.replay(
            server.ask(f"tables/{family.code}/games/{number}", family.tokens[0])
        ):
            step += not isinstance(each.move, Talk)
            moves[step, str(each.move)] += 1
    return moves


async def main(kills: int) -> int:
    started, rng, lost = time.monotonic(), Random(1), 0
    with tempfile.TemporaryDirectory() as data:
        server = Server(data)
        await server.start()
        try:
            families = [await seat_family(server, number) for number in range(TABLES)]
            for life in range(kills):
                seconds = LONG_LIFE_SECONDS if life % 10 == 4 else rng.uniform(*LIFE_SECONDS)
                lost += await live(server, families, seconds)
                await server.start()
            before = [family.games for family in families]
            lost += await live(server, families, None)
            missing = sum((f.told - recorded_moves(server, f)).total() for f in families)
        finally:
            await server.kill()

    played_on = sum(family.games > games for family, games in zip(families, before, strict=True))
    print(f"kills                               {kills:>8,}")
    print(f"games                               {sum(f.games for f in families):>8,}")
    print(f"moves that clients were told of     {sum(f.told.total() for f in families):>8,}")
    print(f"of those, missing from the records  {missing:>8,}")
    print(f"steps gone back at a restart        {lost:>8,}")
    print(f"tables that played on               {played_on:>8,} of {TABLES}")
    print(f"seconds                             {time.monotonic() - started:>8,.0f}")
    return 1 if lost or missing or played_on < TABLES else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="5 kills instead of 100")
    sys.exit(asyncio.run(main(5 if parser.parse_args().quick else 100)))
