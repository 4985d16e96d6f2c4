"""`view_page` as an MCP App. docs/development.md says how to install the browser and the bridge."""

import json
import os
import shutil
import subprocess
from itertools import count
from pathlib import Path

import pytest
from mcp import MCPError

from fixtures.pdfs import amend, prose, write_pdf
from fixtures.session import over_stdio

NAME = "<img src=x onerror=alert(1)> & <b>lease.pdf"
QUOTE = "The notice period is six months."


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


def viewer_of(client):
    (tool,) = (tool for tool in client.ask("list_tools").tools if tool.meta)
    assert tool.name == "view_page"
    return client.ask("read_resource", tool.meta["ui"]["resourceUri"]).contents[0]


@pytest.fixture
def host(client, tmp_path):
    """A function that takes one step in the browser, and gives what the viewer then shows."""
    modules = Path(program("esbuild")).resolve().parents[2]
    command = [program("node"), Path(__file__).with_name("viewer_host.cjs"), program("chromium")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    steps = count(1)

    def shown_after(message):
        print(json.dumps(message), file=browser.stdin, flush=True)
        asked = json.loads(browser.stdout.readline())
        return shown_after(called(client, **asked["call"])) if "call" in asked else asked["shown"]

    with subprocess.Popen(
        command, env=os.environ | {"NODE_PATH": str(modules)}, **pipes
    ) as browser:
        browser.stdout.readline()
        yield lambda **step: shown_after(step | {"screenshot": f"{tmp_path}/{next(steps)}.png"})


def called(client, name, arguments, **_):
    result = client.ask("call_tool", name, arguments)
    return result.model_dump(mode="json", by_alias=True, exclude_none=True)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no markup in a file's name")
def test_a_person_turns_pages_and_a_name_stays_text(root, client, host):
    write_pdf(root / NAME, [prose(1), [*prose(2), QUOTE], prose(3)])
    amend(root / NAME, lambda pdf: pdf.set_page_label(0, 2, style="/r"))
    given = {"file": NAME, "quote": QUOTE}
    app = {"html": viewer_of(client).text, "input": given}
    app["result"] = called(client, "view_page", given)

    light = host(open=app, until="Page 2 of 3, printed ii")
    assert light["text"].startswith(NAME) and len(light["images"]) == 1 and light["images"][0] > 500
    dark = host(theme="dark", click="Next", until="Page 3 of 3, printed iii")
    assert dark["background"] != light["background"] and "stands on page 2" in dark["text"]
    assert "not on page" not in host(key="ArrowLeft", until="Page 2 of 3, printed ii")["text"]

    (root / NAME).unlink()
    gone = host(key="ArrowLeft", until="list_files")
    assert "Page 2 of 3" in gone["text"]
    assert all(url.startswith("data:") for url in gone["requests"])


def test_the_viewer_is_an_app_within_the_cap(client, root, state):
    viewer = viewer_of(client)
    assert viewer.mime_type == "text/html;profile=mcp-app"
    assert len(viewer.text.encode()) < 8000  # the smallest cap of a known client
    with (
        over_stdio(root, "--state-dir", state, "--max-bytes", 2000) as narrow,
        pytest.raises(MCPError, match=r"over the cap. It needs --max-tokens \d{4} "),
    ):
        viewer_of(narrow)
