"""A move here and in a minimal Hearts on boardgame.io: on PostgreSQL, and pushed to four seats."""

import asyncio
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks import rig
from benchmarks.traffic import move_requests, new_tables, open_streams, send_all
from tests.support.tools import free_port, program

PACKAGES = ["boardgame.io@0.50.2", "bgio-postgres@1.0.16"]
ROUNDS = 3
TABLES = 8
HANDS = 2


def run():
    with rig.database("PostgreSQL") as (url, cluster), rig.hearts(url) as server:
        with _peer(cluster.new_database()) as (folder, peer_pid, port):
            rounds = [
                (_theirs(folder, port, peer_pid, cluster.pid), _ours(server, cluster.pid))
                for _ in range(ROUNDS + 1)
            ]
        theirs, ours = zip(*rounds[1:], strict=True)  # The first round warms both up.
    yield f"boardgame.io against this server, database included: {rig.compared(theirs, ours)}"
    yield f"this server: {sorted(ours)[ROUNDS // 2] * 1e6:,.0f} µs"


@contextmanager
def _peer(url):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).with_name("peer"), folder, dirs_exist_ok=True)
        subprocess.run([program("npm"), "install", "--silent", *PACKAGES], cwd=folder, check=True)
        port = str(free_port())
        command = [program("node"), "server.cjs", port, url]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
            try:
                process.stdout.readline()
                yield folder, process.pid, port
            finally:
                process.kill()


def _theirs(folder, port, *pids):
    command = [program("node"), "players.cjs", port, str(TABLES), str(HANDS)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as players:
        players.stdout.readline()  # All are seated.
        before = rig.cpu_seconds(*pids)
        print("play", file=players.stdin, flush=True)
        moves = int(players.stdout.readline())
        return (rig.cpu_seconds(*pids) - before) / moves


def _ours(server, database_pid):
    tables = new_tables(server, TABLES, HANDS)

    async def play():
        streams = await open_streams(server.port, tables)
        before = rig.cpu_seconds(server.process.pid, database_pid)
        moves = len(await send_all(server.port, [move_requests(table) for table in tables]))
        await asyncio.gather(*streams)
        return (rig.cpu_seconds(server.process.pid, database_pid) - before) / moves

    return asyncio.run(play())
