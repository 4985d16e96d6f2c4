"""Protocol versions, slow first reads, progress and cancellation."""

import json
import shutil
import subprocess
import time
from concurrent.futures import CancelledError
from contextlib import contextmanager

import httpx2
import pytest
from filelock import FileLock

from fixtures.session import COMMAND, http_server, over_http, over_stdio

CALL = {"name": "filter_rows", "arguments": {"file": "t.csv"}}


@pytest.fixture(autouse=True)
def table(root):
    (root / "t.csv").write_text("Article,Stock\nVis,4\n")


@pytest.fixture
def slow(root, state, reader):
    """While this is held, the first read of slow.csv waits as if another process were at it."""
    (root / "slow.csv").write_text("Article,Stock\nClou,0\n")
    reader.filter_rows("slow.csv")
    shutil.rmtree(state / "cache")
    locks = [FileLock(path) for path in (state / "locks").iterdir()]

    @contextmanager
    def held():
        for lock in locks:
            lock.acquire()
        yield
        for lock in locks:
            lock.release()

    return held


def handshake(version):
    client = {
        "protocolVersion": version,
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    }
    return [
        {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client},
        {"jsonrpc": "2.0", "method": "notifications/initialized"},
        {"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": CALL},
    ]


def check(version, greeting, answer):
    assert greeting["protocolVersion"] == version
    assert "read_headers" in greeting["instructions"]
    assert not greeting["capabilities"]["resources"].get("subscribe")
    assert answer["content"][0]["text"].endswith("2,Vis,4")
    assert answer["_meta"]["total"] == 1 and "structuredContent" not in answer


def test_each_protocol_version_works_over_stdio(root, state):
    for version in ("2025-06-18", "2025-11-25"):
        command = [*COMMAND, "serve", root, "--state-dir", state]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            results = []
            for message in handshake(version):
                server.stdin.write(json.dumps(message).encode() + b"\n")
                server.stdin.flush()
                if "id" in message:
                    results.append(json.loads(server.stdout.readline())["result"])
            server.stdin.close()
            assert server.wait(30) == 0
        check(version, *results)
    with over_stdio(root, "--state-dir", state) as session:
        assert session.sdk.protocol_version == "2026-07-28"
        assert session.call("filter_rows", file="t.csv").meta["total"] == 1


def test_each_protocol_version_works_over_http(root, state, tmp_path):
    with http_server(root, "--state-dir", state, log=tmp_path / "log") as url:
        for version in ("2025-06-18", "2025-11-25"):
            accept = "application/json, text/event-stream"
            headers = {"Accept": accept, "MCP-Protocol-Version": version}
            posts = [
                httpx2.post(url, json=m, headers=headers, timeout=60) for m in handshake(version)
            ]
            assert "mcp-session-id" not in posts[0].headers
            check(version, *(json.loads(p.text.split("data: ")[-1])["result"] for p in posts[::2]))
        for mode, version in (("legacy", "2025-11-25"), ("auto", "2026-07-28")):
            with over_http(url, mode=mode) as session:
                assert session.sdk.protocol_version == version
                assert session.call("filter_rows", file="t.csv").meta["total"] == 1


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_a_slow_read_reports_progress_then_says_to_call_again(root, state, reader, slow, mode):
    reader.filter_rows("t.csv")
    heard = []

    async def listen(progress, total, message):
        heard.append((progress, message))

    with over_stdio(root, "--state-dir", state, "--max-wait", 3, mode=mode) as session:
        with slow():
            result = session.ask("call_tool", "filter_rows", {"file": "slow.csv"}, None, listen)
            assert result.is_error and result.meta["pending"] is True
            assert "call again" in result.content[0].text
        answer = session.wait_for("filter_rows", file="slow.csv")
    assert answer.text.endswith("2,Clou,0")
    assert heard and heard == sorted(set(heard)) and "slow.csv" in heard[0][1]


def test_waiting_calls_block_no_other_and_can_be_cancelled(root, state, slow, tmp_path):
    log = tmp_path / "log"
    with http_server(root, "--state-dir", state, log=log) as url, over_http(url) as session, slow():
        waiting = [
            session.portal.start_task_soon(
                session.sdk.call_tool, "filter_rows", {"file": "slow.csv"}
            )
            for _ in range(50)
        ]
        assert session.call("filter_rows", file="t.csv").meta["total"] == 1
        assert not any(call.done() for call in waiting)
        for call in waiting:
            call.cancel()
            with pytest.raises(CancelledError):
                call.result()
        deadline = time.monotonic() + 20
        while '"cancelled"' not in log.read_text():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert session.call("list_files").meta["total"] == 2
