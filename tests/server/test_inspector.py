"""The protocol's own test tools. docs/development.md says how to install them."""

import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from fixtures.session import COMMAND, http_server

SCENARIOS = (
    "server-initialize ping tools-list resources-list prompts-list server-sse-multiple-streams "
    "dns-rebinding-protection completion-complete"
)


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} (from npm, on Node 22) is not on PATH")


@pytest.fixture
def url(root, state, tmp_path):
    (root / "t.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(999)))
    (root / "d.md").write_text("# Durée\n\nLe délai est de six mois.\n", encoding="utf-8")
    with http_server(root, "--state-dir", state, log=tmp_path / "log") as url:
        yield url


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_the_inspector_lists_and_calls_everything(root, state, reader, url, transport):
    stdio = [*COMMAND, "serve", str(root), "--state-dir", str(state), "--"]
    start = [program("mcp-inspector"), "--cli", *(stdio if transport == "stdio" else [url])]

    def inspect(words):
        ran = subprocess.run([*start, "--method", *words], capture_output=True, encoding="utf-8")
        assert ran.returncode == 0, (words, ran.stdout, ran.stderr)
        return json.loads(ran.stdout)

    calls = {
        "list_files": ({}, "t.csv"),
        "read_headers": ({"file": "t.csv"}, "999 rows"),
        "filter_rows": ({"file": "t.csv", "limit": 1}, "2,A0,0"),
        "aggregate_rows": ({"file": "t.csv", "measures": ["max(Stock)"]}, "998"),
        "query_rows": (
            {"sql": "SELECT max(Stock) FROM t", "tables": [{"name": "t", "file": "t.csv"}]},
            "998",
        ),
        "compare_files": ({"file": "t.csv", "other": "t.csv", "key": ["Code"]}, "0 rows"),
        "read_outline": ({"file": "d.md"}, "Durée"),
        "search": ({"query": "délai"}, "six mois"),
        "read_pages": ({"file": "d.md"}, "six mois"),
        "view_page": ({"file": "d.md", "page": 1}, "image/"),
        "verify_quote": ({"file": "d.md", "quote": "six mois"}, "'verified': True"),
        "read_more": (
            {"cursor": reader.filter_rows("t.csv", max_tokens=500).next_cursor},
            "of 999",
        ),
    }
    with ThreadPoolExecutor(2) as threads:
        lists = (
            ["tools/list", "--strict"],
            ["resources/list"],
            ["prompts/list"],
            ["resources/templates/list"],
        )
        tools, resources, prompts, templates = threads.map(inspect, lists)
        assert {tool["name"] for tool in tools["tools"]} == calls.keys()
        assert (len(resources["resources"]), len(templates["resourceTemplates"])) == (3, 1)
        asked = [
            (
                ["tools/call", "--tool-name", name, "--tool-args-json", json.dumps(arguments)],
                expected,
            )
            for name, (arguments, expected) in calls.items()
        ]
        asked += [
            (["resources/read", "--uri", r["uri"]], r["mimeType"]) for r in resources["resources"]
        ]
        for prompt in prompts["prompts"]:
            given = [f"{argument['name']}=d.md" for argument in prompt["arguments"]]
            asked.append(
                (["prompts/get", "--prompt-name", prompt["name"], "--prompt-args", *given], "d.md")
            )
        results = threads.map(inspect, [words for words, _ in asked])
        for result, (_, expected) in zip(results, asked, strict=True):
            assert expected in str(result)


def test_the_generic_conformance_scenarios_pass(url, tmp_path):
    for scenario in SCENARIOS.split():
        command = [program("conformance"), "server", "--url", url, "--scenario", scenario]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert ran.returncode == 0 and " 0 failed" in ran.stdout, ran.stdout
