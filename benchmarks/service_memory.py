"""The memory of `turkner serve` under mixed load. The script starts the service, on loopback.

    python benchmarks/service_memory.py TEXTS [--minutes 10] [--rate 5] [--distinct 500]

TEXTS is any input of `turkner tag`. Beside ordinary requests there are large ones, refused ones,
abandoned ones, and connections that stall. New words fill caches of a fixed size, which a short
run cannot tell from a leak, so by default a few texts are sent over and over.
"""

import argparse
import asyncio
import json
import random
import sys
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice
from urllib.parse import urlsplit

import aiohttp
import psutil
from common import service

from turkner.formats.texts import TextInput

STALL_SECONDS = 90  # by then the service must have dropped the connection
HEAD = b"POST /api/%b HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"


class Callers:
    def __init__(self, address, session, texts):
        self.address, self.session, self.texts = address, session, cycle(texts)
        self.outcomes = Counter()
        self.filler = json.dumps({"texts": self.some(5000)}).encode()

    def some(self, count):
        return list(islice(self.texts, count))

    async def post(self, path, body, status=200):
        data = body if isinstance(body, bytes) else json.dumps(body)
        async with self.session.post(f"{self.address}/api/{path}", data=data) as response:
            await response.read()
        return response.status == status

    async def connect(self, data):
        place = urlsplit(self.address)
        reader, writer = await asyncio.open_connection(place.hostname, place.port)
        writer.write(data)
        await writer.drain()
        return reader, writer

    async def short(self):
        path = random.choice(["tag", "normalize", "relations", "redact"])
        return await self.post(path, {"text": self.some(1)[0] + " \ud83d"})

    async def batch(self):
        return await self.post("tag", {"texts": self.some(200), "labels": "all"})

    async def page(self):
        text = "\n\n".join(self.some(10))
        is_read = await self.post("page/read?name=a.txt", text.encode())
        return is_read and await self.post("page/inspect", {"texts": [{"text": text}]})

    async def refused(self):
        return await self.post("tag", self.filler[:-1], 400)

    async def abandoned(self):
        _, writer = await self.connect(HEAD % (b"relations", len(self.filler)) + self.filler)
        writer.close()
        return True

    async def stalled(self):
        reader, writer = await self.connect(HEAD % (b"tag", 7_000_000) + b" " * 3_000_000)
        with suppress(ConnectionError):
            await asyncio.wait_for(reader.read(), STALL_SECONDS)
        writer.close()
        return True

    async def call(self):
        shares = {"short": 85, "page": 4, "batch": 2, "refused": 3, "abandoned": 3, "stalled": 3}
        (kind,) = random.choices(list(shares), list(shares.values()))
        is_right = False
        with suppress(aiohttp.ClientError, OSError):
            is_right = await getattr(self, kind)()
        self.outcomes[kind if is_right else f"FAILED {kind}"] += 1


async def measure(address, server, texts, minutes, rate):
    async with aiohttp.ClientSession() as session:
        callers, megabytes = Callers(address, session, texts), []
        async with asyncio.TaskGroup() as calls:
            for _ in range(minutes):
                for _ in range(round(60 * rate)):
                    calls.create_task(callers.call())
                    await asyncio.sleep(1 / rate)
                megabytes.append(f"{server.memory_info().rss / 1e6:.0f}")
                print(f"memory by minute, MB: {' '.join(megabytes)}", flush=True)
    print(f"requests: {dict(callers.outcomes)}; {sum(server.cpu_times()[:2]):.0f} s of CPU")
    return not any(kind.startswith("FAILED") for kind in callers.outcomes)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("texts")
    parser.add_argument("--minutes", type=int, default=10)
    parser.add_argument("--rate", type=float, default=5, help="requests a second")
    parser.add_argument("--distinct", type=int, default=500, help="how many texts are used")
    options = parser.parse_args()
    texts = list(islice(filter(None, TextInput(options.texts)), options.distinct))
    random.seed(0)
    with service() as (address, process):
        server = psutil.Process(process.pid)
        passed = asyncio.run(measure(address, server, texts, options.minutes, options.rate))
    sys.exit(not passed)


if __name__ == "__main__":
    main()
