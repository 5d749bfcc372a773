"""The server under load: `python -m benchmarks.serving [SECONDS]`.

32 clients, each on its own connection, send seeded queries on the contest's cocktails as fast as they are
answered, for a minute by default. Then they send 100 a second while another client asks for neural steps
without a pause. The clients share the machine with the server. Memory is that of all the server's processes.
"""

import asyncio
import itertools
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import numpy as np
import psutil

from benchmarks.engine.processes import print_header, print_row
from benchmarks.runs import CONTEST, SOFTCHEF, contest_queries

CLIENTS, PACE, QUERIES = 32, 100, 10_000
#: The second is a well-formed query that no recipe can meet.
EXPECTED = (200, 422)
TOKEN = secrets.token_urlsafe()
HEADERS = f"Host: localhost\r\nAuthorization: Bearer {TOKEN}\r\n"

Replies = list[tuple[int, float]]


async def client(
    port: int, queries: Iterator[str], until: float, start: float = 0, gap: float = 0
) -> Replies:
    """Each reply's status and seconds. A bare stream leaves the processor to the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    replies: Replies = []
    while not replies or time.perf_counter() < until:
        # A paced request counts from when it was due, so that falling behind shows.
        due = start + gap * len(replies) if gap else time.perf_counter()
        await asyncio.sleep(max(0, due - time.perf_counter()))
        writer.write(f"GET /ccc?{next(queries)} HTTP/1.1\r\n{HEADERS}\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        replies.append((int(head.split()[1]), time.perf_counter() - due))
    writer.close()
    return replies


async def crowd(port: int, queries: Iterator[str], seconds: float, pace: float = 0) -> Replies:
    now, step = time.perf_counter(), 1 / pace if pace else 0
    clients = (client(port, queries, now + seconds, now + at * step, CLIENTS * step) for at in range(CLIENTS))
    return [reply for replies in await asyncio.gather(*clients) for reply in replies]


async def measure(port: int, server: psutil.Process, queries: Iterator[str], seconds: float) -> None:
    def report(name: str, replies: Replies, began: float) -> None:
        times = np.percentile([1000 * taken for _, taken in replies], [50, 99])
        memory = sum(each.memory_info().rss for each in (server, *server.children())) >> 20
        errors = sum(status not in EXPECTED for status, _ in replies)
        rate = len(replies) / (time.perf_counter() - began)
        print_row(name, f"{rate:.1f}", *(f"{each:.0f}" for each in times), errors, memory)

    await client(port, queries, 0)
    print_header("Load", "Requests a second", "Median ms", "99th percentile ms", "Errors", "MB")
    for quarter in range(1, 5):
        began = time.perf_counter()
        report(f"flat out, to {seconds * quarter / 4:g} s", await crowd(port, queries, seconds / 4), began)
    neural = (f"{query}&user=sample" for query in queries)
    await client(port, neural, 0)
    began = time.perf_counter()
    report(f"{PACE} a second", await crowd(port, queries, seconds / 6, PACE), began)
    began = time.perf_counter()
    quick, slow = await asyncio.gather(
        crowd(port, queries, seconds / 6, PACE), client(port, neural, began + seconds / 6)
    )
    report(f"{PACE} a second, beside neural requests", quick, began)
    report("those neural requests", slow, began)


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 60
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SOFTCHEF_HOME=home, SOFTCHEF_TOKEN=TOKEN)
        queries = itertools.cycle(contest_queries(QUERIES))
        with subprocess.Popen([SOFTCHEF, "serve", "--port", "0", *CONTEST], stderr=subprocess.PIPE) as server:
            try:
                said = (re.search(rb"serving \S+:(\d+)/", line) for line in server.stderr or ())
                port = int(next(filter(None, said))[1])
                asyncio.run(measure(port, psutil.Process(server.pid), queries, seconds))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
