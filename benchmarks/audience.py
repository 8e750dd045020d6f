"""A lecture hall of simulated phones: joining, voting, the reveal, and the teacher's table.

The audience and the table are in this process, as in a kernel. The phones are in another, on
loopback. Each downloads the page and its scripts, joins, and votes for a random legal move at a
random moment in the two seconds after it has the question; one in five then changes its vote.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import statistics
import threading
import time
from collections import Counter
from multiprocessing import get_context

import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from hearts_widget import Audience, Classic, HeartsWidget, Match

JOIN_SECONDS, VOTE_SECONDS = 10, 2
STEPS, POLLS = 24, 3


class Phone:
    def __init__(self, rng):
        self.rng, self.times, self.vote, self.socket = rng, {}, None, None

    async def join(self, url, delay):
        await asyncio.sleep(delay)
        base, code = url.split("#")
        for name in ("", "guest.js", "room.js"):
            headers = {"Accept-Encoding": "gzip"}
            await AsyncHTTPClient().fetch(base + name, headers=headers, decompress_response=False)
        self.socket = await websocket_connect(f"ws{base.removeprefix('http')}socket")
        self.send(type="hello", token=code, phone=secrets.token_hex(16))
        await self.socket.read_message()

    def send(self, **message):
        self.socket.write_message(json.dumps(message))

    async def listen(self):
        while text := await self.socket.read_message():
            message = json.loads(text)
            if message["type"] == "heartbeat":
                self.send(**message)
            elif message["type"] == "question":
                self.times = {"question": time.monotonic()}
                moments = [self.rng.uniform(0, VOTE_SECONDS)]
                moments += [self.rng.uniform(moments[0], VOTE_SECONDS)] * (self.rng.random() < 0.2)
                for moment in moments:
                    asyncio.get_running_loop().call_later(moment, self.choose, message)
            elif message.get("stage") == "revealed":
                self.times.setdefault("reveal", time.monotonic())
                if message["mark"]:
                    assert set(message["mark"]["cards"]) == self.vote
                    self.times.setdefault("verdict", time.monotonic())

    def choose(self, question):
        position = question["exercise"]["position"]
        is_passing = position["phase"] == "passing"
        # Passes come from six of the cards, as a class's mostly do: twenty different ones.
        cards = position["legal"][-6:] if is_passing else position["legal"]
        self.vote = frozenset(self.rng.sample(cards, 3 if is_passing else 1))
        self.send(type="vote", poll=question["poll"], cards=list(self.vote))


def run_phones(url, count, pipe):
    """Join, and then report each phone's times and vote whenever the pipe asks."""

    async def run():
        AsyncHTTPClient.configure(None, max_clients=count + 1)
        rng = random.Random(count)
        phones, listening = [Phone(rng) for _ in range(count)], []

        async def attend(phone):
            await phone.join(url, rng.uniform(0, JOIN_SECONDS))
            listening.append(asyncio.create_task(phone.listen()))

        await asyncio.gather(*map(attend, phones))
        pipe.send("joined")
        while await asyncio.to_thread(pipe.recv):
            pipe.send([(phone.times, phone.vote) for phone in phones])

    asyncio.run(run())


def position(seed, *, is_passing):
    match = Match(seed=seed)
    while not is_passing and (match.move_count < 12 or len(match.view(match.turn).legal) < 4):
        match = match.after(Classic()(match.view(match.turn)).move)
    return match


def time_steps(game):
    times = []
    for _ in range(STEPS):
        start = time.perf_counter()
        game.step()
        times.append(time.perf_counter() - start)
        time.sleep(max(0, VOTE_SECONDS / STEPS - times[-1]))
    return times


def poll_once(audience, pipe, game, meanwhile=lambda game: None):
    """Ask at a table, and reveal as soon as the votes are in. Return the last phone's waits."""
    asked = time.monotonic()
    poll = audience.ask(game)
    result = meanwhile(game)
    time.sleep(max(0, asked + VOTE_SECONDS + 0.5 - time.monotonic()))
    revealed = time.monotonic()
    poll.reveal()
    while True:
        time.sleep(0.5)
        pipe.send(True)
        reports = pipe.recv()
        if all("verdict" in times for times, _ in reports):
            break
    counted = {frozenset(str(move).split()): votes for move, votes in poll.counts.items()}
    assert counted == Counter(vote for _, vote in reports), "a vote was lost or counted twice"
    game.close()
    starts = {"question": asked, "reveal": revealed, "verdict": revealed}
    waits = {name: max(times[name] for times, _ in reports) - at for name, at in starts.items()}
    return waits, result


def slowest(polls):
    return ", ".join(f"{name} {max(each[name] for each, _ in polls):.2f} s" for name in polls[0][0])


def table(match, player):
    return HeartsWidget(match, players=[player] * 4, paused=True)


def resident_mb():
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6


def lecture(count, seeds):
    audience, stepped = Audience(), {}
    pipe, far_end = get_context("spawn").Pipe()
    phones = get_context("spawn").Process(target=run_phones, args=[audience.url, count, far_end])
    memory, cpu = resident_mb(), time.process_time()
    phones.start()
    pipe.recv()
    print(
        f"{audience.phones} of {count} phones joined: {time.process_time() - cpu:.2f} s of CPU, "
        f"{resident_mb() - memory:+.1f} MB, {threading.active_count()} threads"
    )
    for is_passing, kind in ((False, "A card"), (True, "A pass")):
        cpu = time.process_time()
        matches = [position(next(seeds), is_passing=is_passing) for _ in range(POLLS)]
        polls = [poll_once(audience, pipe, table(match, "classic")) for match in matches]
        cpu = (time.process_time() - cpu) / POLLS
        print(f"  {kind}, every vote counted once: {slowest(polls)}; {cpu:.2f} s of CPU")
        for player in ("classic", "expert"):
            matches = [position(next(seeds), is_passing=is_passing) for _ in range(POLLS)]
            polls = [poll_once(audience, pipe, table(m, player), time_steps) for m in matches]
            stepped[kind, player] = matches, polls
    pipe.send(False)
    phones.join()
    for (kind, player), (matches, polls) in stepped.items():
        alone = [each for match in matches for each in time_steps(table(match, player))]
        busy = [each for _, times in polls for each in times]
        ratios = (each(busy) / each(alone) for each in (statistics.median, statistics.mean))
        print(
            f"  {kind}, stepping {player} until the reveal: {slowest(polls)}. A step takes "
            f"{1000 * statistics.median(alone):.1f} ms beside an empty room; its",
            "median is {:.2f} and its mean {:.2f} times that".format(*ratios),
        )
    audience.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, nargs="+", default=[50, 500])
    arguments = parser.parse_args()
    HeartsWidget(seed=0).hint()  # loads the networks
    seeds = iter(range(1, 1000))
    for count in arguments.phones:
        lecture(count, seeds)


if __name__ == "__main__":
    main()
