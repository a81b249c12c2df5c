import asyncio

from pages.server.files_in_turn import FilesInTurn
from tests.waiting import run_to_end


def started_by_round(scope, requests, rounds):
    """Count the requests that have begun after each round of the loop. None of them ends."""
    started = []

    async def stalled(*_):
        started.append(True)
        await asyncio.Event().wait()

    async def watch():
        app, counts = FilesInTurn(stalled), []
        tasks = [asyncio.create_task(app(scope, None, None)) for _ in range(requests)]
        for _ in range(rounds):
            await asyncio.sleep(0)
            counts.append(len(started))
        assert not any(task.done() for task in tasks)
        return counts

    return run_to_end(watch())


def test_one_file_begins_in_a_round_and_a_stalled_one_holds_nobody_up():
    counts = started_by_round({"type": "http", "method": "GET"}, requests=20, rounds=60)
    assert all(count <= number for number, count in enumerate(counts, 1))
    assert counts[-1] == 20


def test_sockets_do_not_queue():
    assert started_by_round({"type": "websocket"}, requests=20, rounds=1) == [20]
