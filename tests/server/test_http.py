import json

import httpx2
import pytest

from fixtures.session import http_server, over_http

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
ACCEPT = {"Accept": "application/json, text/event-stream"}


def status(url, **headers):
    return httpx2.post(url, json=PING, headers=ACCEPT | headers).status_code


def test_loopback_checks_host_and_origin_and_shares_cursors(root, state, tmp_path):
    (root / "t.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(999)))
    with (
        http_server(root, "--state-dir", state, log=tmp_path / "1") as url,
        http_server(root, "--state-dir", state, log=tmp_path / "2") as replica,
        over_http(url) as one,
        over_http(replica) as other,
    ):
        assert url.startswith("http://127.0.0.1:")
        assert httpx2.get(url.replace("/mcp", "/healthz")).json() == {"status": "ok"}
        assert status(url) == 200
        assert status(url, Host="elsewhere.example") == 421
        assert status(url, Origin="http://elsewhere.example") == 403
        first = one.call("filter_rows", file="t.csv", max_tokens=500, format="json")
        second = other.call("read_more", cursor=first.meta["nextCursor"])
        assert second.data["rows"][0][0] == first.data["rows"][-1][0] + 1


@pytest.mark.parametrize(
    ("config", "flags", "advice"),
    [
        (None, ["--http", "--host", "0.0.0.0"], "authentication"),
        ("[callers.clerk]\nroots = ['.']", ["--http"], "paged-reader token"),
        ("[callers.clerk]\nrots = ['.']", ["--http"], "callers.clerk.rots"),
        ("[callers.clerk]\ngroups = ['legal']", ["--http"], "no such [groups"),
        ("[callers.clerk", ["--http"], "not valid TOML"),
        ("", [], "Add --http"),
    ],
)
def test_an_unsafe_or_wrong_set_up_does_not_start(cli, root, tmp_path, config, flags, advice):
    if config is not None:
        (tmp_path / "office.toml").write_text(config)
        flags = [*flags, "--config", tmp_path / "office.toml"]
    ran = cli("serve", root, *flags)
    assert ran.returncode == 2 and advice in ran.stderr


def test_own_tokens_are_stored_hashed_limited_and_revocable(cli, root, state, tmp_path):
    config = root / "office.txt"
    settings = "calls_per_minute = 3\n[callers.clerk]\nroots = ['.']\n[callers.guest]\n"
    config.write_text(settings)
    (root / "t.csv").write_text("Article,Stock\nVis,4\n")
    clerk, guest = (
        cli("token", name, "--config", config).stdout.strip() for name in ("clerk", "guest")
    )
    assert clerk not in config.read_text()
    assert "has no caller" in cli("token", "stranger", "--config", config).stderr
    with http_server("--config", config, "--state-dir", state, log=tmp_path / "log") as url:
        assert status(url) == status(url, Authorization=f"Bearer {clerk}x") == 401
        with over_http(url, clerk) as session:
            assert session.call("read_pages", file="office.txt").is_error
            answers = [session.call("list_files") for _ in range(3)]
        assert [answer.meta.get("total") for answer in answers] == [1, 1, None]
        assert "Call again in" in answers[-1].text
        with over_http(url, guest) as session:
            assert session.call("list_files").meta["total"] == 0
        valid = config.read_text()
        for content, expected in ((valid + "[broken", 401), (valid, 200), (settings, 401)):
            config.write_text(content)
            assert status(url, Authorization=f"Bearer {clerk}") == expected
    lines = [
        json.loads(line) for line in (tmp_path / "log").read_text().splitlines() if line[0] == "{"
    ]
    assert [line["outcome"] for line in lines[:5]] == [
        "refused",
        "not found",
        "ok",
        "ok",
        "rate limited",
    ]
