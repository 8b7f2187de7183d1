"""Latency, throughput and memory of `turkner serve`, which this script starts on loopback.

    python benchmarks/service.py TWEETS [--seconds 60] [--connections 32] [--endpoint tag]

TWEETS is any input of `turkner tag`. The client shares the machine, so it needs a core of its own.
"""

import argparse
import asyncio
import json
import sys
import time
from itertools import cycle, islice
from statistics import median, quantiles

import aiohttp
import psutil
from common import service

from turkner.formats.texts import TextInput

MOST_TEXTS = 100_000
LONE_REQUESTS = 500
MEMORY_SAMPLES = 6


async def post(session, url, body):
    """The seconds that one request took, or None if it failed."""
    start = time.perf_counter()
    try:
        async with session.post(url, data=body) as response:
            await response.read()
    except (aiohttp.ClientError, TimeoutError):
        return None
    return time.perf_counter() - start if response.status == 200 else None


def summary(times):
    good = [1000 * seconds for seconds in times if seconds is not None]
    return (
        f"median {median(good):.2f} ms, 99th percentile {quantiles(good, n=100)[-1]:.2f} ms, "
        f"{len(times) - len(good)} errors in {len(times):,} requests"
    )


async def measure(url, server, bodies, seconds, connections):
    connector = aiohttp.TCPConnector(limit=connections)
    timeout = aiohttp.ClientTimeout(10)
    async with aiohttp.ClientSession(connector=connector, timeout=timeout) as session:
        cpu_before = sum(server.cpu_times()[:2])
        alone = [await post(session, url, body) for body in islice(bodies, LONE_REQUESTS)]
        cpu = (sum(server.cpu_times()[:2]) - cpu_before) / len(alone)
        print(f"one at a time: {summary(alone)}")
        print(f"server: {1000 * cpu:.2f} ms of CPU a request")

        times, megabytes = [], []
        start, cpu_before = time.perf_counter(), sum(server.cpu_times()[:2])

        async def keep_busy():
            while time.perf_counter() - start < seconds:
                times.append(await post(session, url, next(bodies)))

        async def watch_memory():
            for _ in range(MEMORY_SAMPLES):
                await asyncio.sleep(seconds / MEMORY_SAMPLES)
                megabytes.append(f"{server.memory_info().rss / 1e6:.0f}")

        await asyncio.gather(watch_memory(), *(keep_busy() for _ in range(connections)))
        rate = len(times) / (time.perf_counter() - start)
        cpu = (sum(server.cpu_times()[:2]) - cpu_before) / len(times)
    print(f"{connections} connections: {rate:,.0f} requests a second, {summary(times)}")
    print(
        f"server: {1000 * cpu:.2f} ms of CPU a request; memory over time, MB: {' '.join(megabytes)}"
    )
    return None not in alone + times


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tweets")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--connections", type=int, default=32)
    parser.add_argument("--endpoint", choices=["tag", "normalize", "relations"], default="tag")
    options = parser.parse_args()
    texts = islice(filter(None, TextInput(options.tweets)), MOST_TEXTS)
    bodies = cycle([json.dumps({"text": text}).encode() for text in texts])

    with service() as (address, process):
        url, server = f"{address}/api/{options.endpoint}", psutil.Process(process.pid)
        passed = asyncio.run(measure(url, server, bodies, options.seconds, options.connections))
    sys.exit(not passed)


if __name__ == "__main__":
    main()
