"""How long a guest's move takes to reach the other seats, and what reconnecting leaves behind.

The tables are in this process, as in a kernel. All their guests are in another, on loopback, and
each waits a random time before moving. A sample runs from just before a move is sent until one of
the three other seats has parsed the snapshot that shows it.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import threading
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import psutil
from tornado.websocket import websocket_connect

from hearts_widget import HeartsWidget, Seat

TARGET_MS = 50
RECONNECTS = 100


async def connect(url):
    base, token = url.split("#")
    socket = await websocket_connect(f"ws{base.removeprefix('http')}socket")
    await socket.write_message(json.dumps({"type": "hello", "token": token}))
    return socket


class Guest:
    def __init__(self, socket):
        self.socket, self.snapshot, self.seen_at = socket, None, 0.0

    async def wait_for(self, revision):
        while self.snapshot is None or self.snapshot["revision"] < revision:
            text = await self.socket.read_message()
            message = json.loads(text)
            if message["type"] == "heartbeat":
                await self.socket.write_message(text)
            elif message["type"] == "snapshot":
                self.snapshot, self.seen_at = message["snapshot"], time.perf_counter()


async def play(urls, moves, think, rng):
    guests = [Guest(await connect(url)) for url in urls]
    await asyncio.gather(*(guest.wait_for(0) for guest in guests))
    samples = []
    for _ in range(moves):
        await asyncio.sleep(rng.uniform(0, 2 * think))
        mover = next(guest for guest in guests if guest.snapshot["your_turn"])
        revision, legal = mover.snapshot["revision"], mover.snapshot["legal"]
        is_passing = mover.snapshot["phase"] == "passing"
        move = {"type": "pass", "cards": legal[:3]} if is_passing else {"type": "play"}
        sent_at = time.perf_counter()
        await mover.socket.write_message(
            json.dumps({**move, "card": legal[0], "revision": revision})
        )
        await asyncio.gather(*(guest.wait_for(revision + 1) for guest in guests))
        samples += [1000 * (guest.seen_at - sent_at) for guest in guests if guest is not mover]
    for guest in guests:
        guest.socket.close()
    return samples


def play_tables(tables, moves, think):
    async def together():
        plays = (play(urls, moves, think, random.Random(seed)) for seed, urls in enumerate(tables))
        return [sample for samples in await asyncio.gather(*plays) for sample in samples]

    return asyncio.run(together())


def reconnect(url, times):
    async def come_and_go():
        for _ in range(times):
            guest = Guest(await connect(url))
            await guest.wait_for(0)
            guest.socket.close()
            while await guest.socket.read_message() is not None:
                pass

    asyncio.run(come_and_go())


def resources_in_use():
    time.sleep(1)
    gc.collect()
    process = psutil.Process()
    return (
        f"Python's heap {tracemalloc.get_traced_memory()[0] / 1e3:+.0f} KB, "
        f"resident {process.memory_info().rss / 1e6:.1f} MB, "
        f"{threading.active_count()} threads, {len(process.net_connections())} sockets"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=10)
    parser.add_argument("--moves", type=int, default=112, help="at each table")
    parser.add_argument("--think", type=float, default=0.2, help="mean seconds before a move")
    parser.add_argument("--busy", action="store_true", help="run a Python loop, as a cell might")
    arguments = parser.parse_args()

    games = [HeartsWidget(seed=seed, target=10_000) for seed in range(arguments.tables)]
    tables = [[game.invite(seat).url for seat in Seat] for game in games]
    with ProcessPoolExecutor(1, get_context("spawn")) as guests:
        cpu = time.process_time()
        playing = guests.submit(play_tables, tables, arguments.moves, arguments.think)
        while arguments.busy and not playing.done():
            sum(range(1000))
        samples = playing.result()
        cpu = 1000 * (time.process_time() - cpu) / (len(samples) / 3)
        p95 = statistics.quantiles(samples, n=20, method="inclusive")[-1]
        print(
            f"{len(samples) // 3} moves at {len(games)} tables: median "
            f"{statistics.median(samples):.1f} ms, p95 {p95:.1f} ms (target {TARGET_MS}), "
            f"slowest {max(samples):.0f} ms; {cpu:.1f} ms of the kernel's CPU a move"
        )
        tracemalloc.start()
        for rounds in range(4):
            print(f"After {rounds * RECONNECTS} reconnects: {resources_in_use()}")
            guests.submit(reconnect, tables[0][0], RECONNECTS if rounds < 3 else 0).result()
    for game in games:
        game.close()


if __name__ == "__main__":
    main()
