"""An office server when its surroundings fail."""

import time
from types import SimpleNamespace

import httpx2
import psutil
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from fixtures.provider import identity_provider, new_key, public_jwk
from fixtures.session import http_server, over_http

RIGHTS = """
[callers.clerk]
roots = ["root", "unmounted"]
[groups.legal]
roots = ["legal"]
"""


@pytest.fixture
def office(tmp_path, root, state):
    (root / "t.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(3000)))
    (tmp_path / "legal").mkdir()
    (tmp_path / "legal" / "merger.md").write_text("Secret.")
    with identity_provider() as provider:
        config = tmp_path / "office.toml"
        settings = f'audit_log = "audit"\n{provider.settings}scopes = ["api://x/read"]\n'
        config.write_text(settings + RIGHTS)

        def start(*flags):
            return http_server("--config", config, "--state-dir", state, *flags, log=tmp_path / "l")

        yield SimpleNamespace(provider=provider, start=start, config=config)


def status(url, token):
    headers = {"Authorization": f"Bearer {token}", "Accept": "application/json, text/event-stream"}
    return httpx2.post(
        url, json={"jsonrpc": "2.0", "id": 1, "method": "ping"}, headers=headers
    ).status_code


def test_sign_in_names_its_scope_and_allows_a_minute_of_skew(office):
    token = office.provider.token
    with office.start() as url:
        assert 'scope="api://x/read"' in httpx2.post(url).headers["WWW-Authenticate"]
        metadata = httpx2.get(url.replace("/mcp", "/.well-known/oauth-protected-resource/mcp"))
        assert metadata.json()["scopes_supported"] == ["api://x/read"]
        assert status(url, token("clerk", exp=time.time() - 30, nbf=time.time() + 30)) == 200
        assert status(url, token("clerk", exp=time.time() - 90)) == 401


def test_a_required_scope_is_checked_at_every_route_from_the_next_call_on(office):
    token = office.provider.token
    with office.start() as url:
        assert status(url, token("clerk")) == 200
        settings = office.config.read_text().replace("scopes", 'required_scopes = ["read"]\nscopes')
        office.config.write_text(settings)
        for granted in ({"scope": "openid read"}, {"scp": "read"}, {"scp": ["write", "read"]}):
            assert status(url, token("clerk", **granted)) == 200
        lacking = {"Authorization": f"Bearer {token('clerk', scope='openid reader')}"}
        for refusal in (
            httpx2.post(url, headers=lacking),
            httpx2.get(url.replace("/mcp", "/spill/a.csv"), headers=lacking),
        ):
            assert (refusal.status_code, refusal.json()["error"]) == (403, "insufficient_scope")
            assert 'scope="api://x/read"' in refusal.headers["WWW-Authenticate"]


def test_a_key_may_lack_a_name_be_elliptic_or_be_rotated_a_moment_ago(office):
    provider = office.provider
    with office.start() as url:
        assert status(url, provider.token("clerk", kid=None)) == 200
        curve = ec.generate_private_key(ec.SECP521R1())
        provider.published.append(public_jwk(curve, "ES512", kid="2"))
        assert status(url, provider.token("clerk", curve, "ES512", kid="2")) == 200
        provider.published[:] = [public_jwk(lone := new_key())]
        assert status(url, provider.token("clerk", lone, kid=None)) == 200
        assert status(url, provider.token("clerk")) == 401


def test_the_preflight_of_an_allowed_origin_is_answered_and_no_other(office):
    office.config.write_text(
        'allowed_origins = ["https://a.example"]\n' + office.config.read_text()
    )
    asking = {"Access-Control-Request-Method": "POST"}
    asking["Access-Control-Request-Headers"] = "authorization, mcp-protocol-version"
    with office.start() as url:
        allowed = httpx2.options(url, headers=asking | {"Origin": "https://a.example"})
        assert (
            allowed.is_success
            and "authorization" in allowed.headers["Access-Control-Allow-Headers"]
        )
        refusal = httpx2.post(url, headers={"Origin": "https://a.example"})
        assert refusal.headers["Access-Control-Allow-Origin"] == "https://a.example"
        other = httpx2.options(url, headers=asking | {"Origin": "https://a.example.org"})
        assert "Access-Control-Allow-Origin" not in other.headers


def test_without_keys_it_is_503_and_the_last_good_ones_serve(office):
    provider, token = office.provider, office.provider.token("clerk")
    provider.down.set()
    with office.start() as url:
        assert (status(url, token), status(url, "no token at all")) == (503, 401)
        provider.down.clear()
        time.sleep(2.1)
        assert status(url, token) == 200
        provider.down.set()
        time.sleep(2.1)
        assert status(url, provider.token("clerk", kid="rotated")) == 503
        assert status(url, token) == 200


def test_groups_that_were_too_many_are_said_to_be_left_out(office):
    token = office.provider.token("partner", _claim_names={"groups": "src1"})
    with office.start() as url, over_http(url, token) as partner:
        assert "too many" in partner.call("list_files").text
        assert "too many" in partner.call("read_pages", file="merger.md").text


def test_a_root_that_is_missing_or_becomes_a_link_grants_nothing(office, root, tmp_path):
    with office.start() as url, over_http(url, office.provider.token("clerk")) as clerk:
        assert "t.csv" in (text := clerk.call("list_files").text) and "unmounted" in text
        root.rename(tmp_path / "old")
        for name in ("root", "unmounted"):
            (tmp_path / name).symlink_to(tmp_path / "legal")
        listed = clerk.call("list_files")
        assert listed.meta["total"] == 0 and "replaced by a link" in listed.text
        assert clerk.call("read_pages", file="merger.md").is_error


def test_a_rotated_audit_log_stays_private(office, tmp_path):
    with office.start() as url, over_http(url, office.provider.token("clerk")) as clerk:
        (tmp_path / "audit").rename(tmp_path / "audit.1")
        clerk.call("list_files")
    assert (tmp_path / "audit").stat().st_mode & 0o077 == 0


def test_several_processes_share_a_port_and_end_together(office):
    token = office.provider.token("clerk")
    with office.start("--processes", 2) as url:
        port = httpx2.URL(url).port

        def listening():
            sockets = psutil.net_connections()
            return {s.pid for s in sockets if s.status == "LISTEN" and s.laddr.port == port}

        with over_http(url, token) as clerk:
            cursor = clerk.call("filter_rows", file="t.csv", max_tokens=500).meta["nextCursor"]
        for _ in range(8):
            with over_http(url, token) as clerk:
                assert clerk.call("read_more", cursor=cursor).meta["total"] == 3000
        assert len(listening()) == 2
    deadline = time.monotonic() + 30
    while listening() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not listening()
