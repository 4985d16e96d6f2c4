"""The bundle as a client unpacks it. CI also installs its dependencies with uv."""

import json
import sys
import tomllib

from bundle.__main__ import write_bundle
from fixtures.session import over_stdio
from fixtures.unbundle import command_of


def test_the_bundle_serves_several_folders_and_brings_recognition(tmp_path, state):
    unpacked, folders = tmp_path / "My Extensions", [tmp_path / "Bills 2026", tmp_path / "Baux é"]
    for number, folder in enumerate(folders):
        folder.mkdir()
        (folder / f"{number}.csv").write_text("Item,Cost\nLab,40\n")
    write_bundle(tmp_path / "reader.mcpb")
    *_, script = command_of(tmp_path / "reader.mcpb", unpacked)
    setting = json.loads((unpacked / "manifest.json").read_bytes())["user_config"]["folders"]
    assert setting["type"] == "directory" and setting["multiple"] and setting["required"]
    project = tomllib.loads((unpacked / "pyproject.toml").read_text("utf-8"))["project"]
    assert any(line.startswith("rapidocr") for line in project["dependencies"])
    command = [sys.executable, unpacked / script, "--state-dir", state]
    with over_stdio(*folders, command=command) as session:
        total = session.wait_for("aggregate_rows", file="*.csv", measures="sum(Cost)")
    assert total.text.endswith("\n80")
