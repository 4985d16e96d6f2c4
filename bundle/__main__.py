"""Writes the bundle: the source, a manifest, and the list of what the client's uv must install.

It needs nothing but Python, so that it runs in a bare clone.
"""

import argparse
import json
import runpy
import tomllib
import zipfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).parent
PROJECT = HERE.parent


def write_bundle(path: Path) -> None:
    version = runpy.run_path(str(PROJECT / "reader" / "version.py"))["VERSION"]
    manifest = json.loads((HERE / "manifest.json").read_bytes()) | {"version": version}
    sources = (file for file in (PROJECT / "reader").rglob("*") if "__pycache__" not in file.parts)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        bundle.writestr("manifest.json", json.dumps(manifest, indent=2))
        bundle.writestr("pyproject.toml", _pyproject(manifest))
        bundle.write(HERE / "server.py", "server.py")
        for file in (PROJECT / "LICENSE", *sorted(filter(Path.is_file, sources))):
            bundle.write(file, file.relative_to(PROJECT).as_posix())


def _pyproject(manifest: dict) -> str:
    """The project that the client's uv installs, with recognition: a client installs no extras.

    Bytecode is compiled at the install. The manifest turns that off for each launch, where uv
    would look through all the files again.
    """
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    dependencies = project["dependencies"] + project["optional-dependencies"]["ocr"]
    pythons = manifest["compatibility"]["runtimes"]["python"].replace(" ", ",")
    return f"""[project]
name = "paged-reader-bundle"
version = "{manifest["version"]}"
requires-python = "{pythons}"
dependencies = {json.dumps(dependencies, indent=4)}

[tool.uv]
package = false
compile-bytecode = true
constraint-dependencies = {json.dumps(_tested_versions(), indent=4)}
"""


def _tested_versions() -> list[str]:
    """The locked version of each package, where one version serves every system and Python."""
    packages = tomllib.loads((PROJECT / "uv.lock").read_text("utf-8"))["package"]
    versions = Counter(package["name"] for package in packages)
    return [
        f"{package['name']}=={package['version']}"
        for package in packages
        if "version" in package and versions[package["name"]] == 1
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bundle", description=__doc__)
    parser.add_argument("path", nargs="?", type=Path, default=Path("dist/paged-reader.mcpb"))
    destination = parser.parse_args().path
    write_bundle(destination)
    print(f"Wrote {destination}. Open it with your desktop client.")
