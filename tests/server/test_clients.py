"""The tool list and a whole call, through other makers' libraries and programs."""

import json
import os
import shutil
import subprocess

import jsonschema
import pytest
from mcp import types

from fixtures.model_api import model_api
from fixtures.session import COMMAND, over_stdio
from fixtures.small_tables import save_sheets

CALL = {
    "file": "t.csv",
    "read_as": '{"Code": "text"}',
    "lookup": {"file": "t.csv", "on": ["Code"], "columns": ["Stock"]},
    "compute": [{"name": "Twice", "op": "mul", "of": ["Stock", 2]}],
    "where": [
        {"column": "Stock", "op": "between", "value": [0, 5000]},
        {"any": [{"column": "Stock", "op": "ge", "value": 0}]},
    ],
}


@pytest.fixture
def tools(client):
    return client.ask("list_tools").tools


@pytest.fixture
def server(root, state):
    (root / "t.csv").write_text("Code,Stock\n" + "".join(f"A{n},{n}\n" for n in range(3000)))
    return [*COMMAND, "serve", str(root), "--state-dir", str(state)]


def nodes(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for node in inner + ([schema["items"]] if "items" in schema else []):
        yield from nodes(node)


def test_every_value_has_a_type_and_every_object_its_properties(tools):
    for node in (node for tool in tools for node in nodes(tool.input_schema)):
        assert "type" in node or "anyOf" in node
        assert node.get("type") != "object" or node["properties"]
        assert node.get("type") != "array" or node["items"]
    jsonschema.validate(CALL, next(t for t in tools if t.name == "filter_rows").input_schema)


@pytest.mark.filterwarnings("error::UserWarning")
def test_openais_and_googles_conversions_keep_every_argument(tools):
    from google.genai import _mcp_utils
    from pydantic_ai.profiles.google import GoogleJsonSchemaTransformer
    from pydantic_ai.profiles.openai import OpenAIJsonSchemaTransformer

    for tool in tools:
        [declared] = _mcp_utils.mcp_to_gemini_tool(tool).function_declarations
        google = declared.parameters_json_schema or declared.parameters.model_dump(
            by_alias=True, exclude_none=True
        )
        for converted in (
            google,
            GoogleJsonSchemaTransformer(tool.input_schema).walk(),
            OpenAIJsonSchemaTransformer(tool.input_schema).walk(),
        ):
            assert keys(converted) == keys(tool.input_schema)


def keys(schema):
    return sorted(key for node in nodes(schema) for key in node.get("properties", ()))


def run(command, model, home, **settings):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} (from npm, on Node 22) is not on PATH")
    proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), model.url) | {"NO_PROXY": "127.0.0.1"}
    env = {"PATH": os.environ["PATH"], "HOME": str(home), **proxies, **settings}
    options = {"capture_output": True, "text": True, "stdin": subprocess.DEVNULL, "timeout": 180}
    done = subprocess.run(command, cwd=home, env=env, **options)
    assert model.replies, done.stdout + done.stderr


def test_codex_completes_a_call_and_cuts_nothing(server, tmp_path, tools):
    home = tmp_path / "home"
    (home / ".codex").mkdir(parents=True)
    with model_api("filter_rows", CALL) as model:
        (home / ".codex" / "config.toml").write_text(
            f"""model = "mock"
            model_provider = "mock"
            check_for_update_on_startup = false
            analytics.enabled = false
            features.plugins = false
            [model_providers.mock]
            name = "mock"
            base_url = "{model.url}/v1"
            [mcp_servers.paged-reader]
            command = {json.dumps(server[0])}
            args = {json.dumps(server[1:])}
            required = true
            startup_timeout_sec = 60
            """
        )
        run(["codex", "exec", "--skip-git-repo-check", "Read the table."], model, home)
    [reply] = model.replies
    assert "9,A7,7,7,14" in reply and "Cut at 10,000 bytes" in reply and "truncated" not in reply
    ours = next(tool for tool in tools if tool.name == "filter_rows")
    assert keys(model.offered["parameters"]) == keys(ours.input_schema)


def test_gemini_cli_completes_a_call_and_cuts_nothing(server, tmp_path):
    home = tmp_path / "home"
    (home / ".gemini").mkdir(parents=True)
    settings = {
        "mcpServers": {"paged-reader": {"command": server[0], "args": server[1:], "trust": True}},
        "security": {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
    }
    (home / ".gemini" / "settings.json").write_text(json.dumps(settings))
    with model_api("filter_rows", CALL) as model:
        api = {"GEMINI_API_KEY": "mock", "GOOGLE_GEMINI_BASE_URL": model.url}
        run(["gemini", "--model", "mock", "--prompt", "Read the table."], model, home, **api)
    [reply] = model.replies
    assert "9,A7,7,7,14" in reply and "read_more" in reply and "truncated" not in reply


@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize(("flags", "cap"), [((), 8_000), (("--max-bytes", "12000"), 12_000)])
def test_a_known_clients_byte_cap_holds_unless_one_is_set(server, mode, flags, cap):
    name = types.Implementation(name="Visual Studio Code - Insiders", version="1")
    with over_stdio(*flags, command=server, client_info=name, mode=mode) as session:
        assert 0.9 * cap < len(session.call("filter_rows", file="t.csv").text.encode()) <= cap


def test_a_known_clients_byte_cap_holds_for_the_sheets_of_a_resource_together(server, root):
    rows = [("Code", "Stock"), *((f"Article {n}", n) for n in range(300))]
    save_sheets(root, "two.xlsx", {"North": rows, "South": rows})
    name = types.Implementation(name="Visual Studio Code", version="1")
    with over_stdio(command=server, client_info=name) as session:
        [contents] = session.ask("read_resource", "docs://documents/two.xlsx").contents
    assert len(contents.text.encode()) <= 8_000 and "too big to come whole" in contents.text
