"""A move here and in a minimal Hearts on boardgame.io: on PostgreSQL, and pushed to four seats."""

import asyncio
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks import rig
from benchmarks.traffic import move_requests, new_tables, open_streams, send_all
from tests.support.tools import free_port, program

PACKAGES = ["boardgame.io@0.50.2", "bgio-postgres@1.0.16"]
TABLES = 8
HANDS_TO_100 = 11


def run():
    # A cluster each, so that neither pays for vacuuming after the other.
    with (
        rig.database("PostgreSQL") as (url, cluster),
        rig.database("PostgreSQL") as (peer_url, peer_cluster),
        rig.hearts(url) as server,
        _peer(peer_url) as (folder, peer_pid, port),
    ):

        def both(hands):
            theirs = _theirs(folder, port, hands, peer_pid, peer_cluster.pid)
            return theirs, _ours(server, hands, cluster.pid)

        both(hands=1)  # Warms both up.
        yield "boardgame.io against this server, database included"
        # Its cost grows with a game's length, as it stores the whole log again at every move.
        for hands, rounds in ((1, 5), (HANDS_TO_100, 1)):
            theirs, ours = zip(*[both(hands) for _ in range(rounds)], strict=True)
            compared = rig.compared(theirs, ours)
            yield f"  {hands}-hand games: {compared}, against {median(ours) * 1e6:,.0f} µs"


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


def _theirs(folder, port, hands, *pids):
    command = [program("node"), "players.cjs", port, str(TABLES), str(hands)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as players:
        players.stdout.readline()  # All are seated.
        before = rig.cpu_seconds(*pids)
        print("play", file=players.stdin, flush=True)
        moves = int(players.stdout.readline())
        return (rig.cpu_seconds(*pids) - before) / moves


def _ours(server, hands, database_pid):
    tables = new_tables(server, TABLES, hands)

    async def play():
        streams = await open_streams(server.port, tables)
        before = rig.cpu_seconds(server.process.pid, database_pid)
        moves = len(await send_all(server.port, [move_requests(table) for table in tables]))
        await asyncio.gather(*streams)
        return (rig.cpu_seconds(server.process.pid, database_pid) - before) / moves

    return asyncio.run(play())
