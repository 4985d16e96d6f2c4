"""`doctor`: what will and will not work, and the configuration to paste."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from reader.cli.flags import service_from
from reader.cli.terminal import Progress
from reader.formats import kind_of
from reader.formats.pdf.ocr import WANTED, find_engine
from reader.formats.pdf.ocr.tesseract import Tesseract
from reader.language import by_language
from reader.pages.ranges import write_ranges
from reader.paging.lookalikes import harmless
from reader.phrases import counted, size_in_words, some
from reader.tools.checkup import Checkup, check_files
from reader.tools.service import Request
from reader.workspace.roots import File
from reader.workspace.state import State

MOST_LISTED = 12  # suffixes, or ranges of pages

_KINDS = {"table": "Tables", "document": "Documents", "other": "Of a kind that is not read"}


def doctor(options: Namespace) -> int:
    """Print the checkup. It exits with 1 if a file, a page or the state folder will not work."""
    service = service_from(options)
    caller, state = service.workspace.local_caller(options.roots), service.workspace.state
    lines, faults = [], []
    try:
        lines.append(_state_folder(state))
    except OSError as error:
        faults.append(f"{state.folder}: {state.refusal(error)} No file was checked.")
    else:
        with Progress() as progress:
            found = service.perform(Request(caller, "doctor", watcher=progress), check_files)
        lines += [*_kinds(found), *_scans(found)]
        faults += [*found.faults, *_unread_pages(found)]
    lines += ["", "Will not work:" if faults else "Everything checked will work."]
    lines += [f"- {fault}" for fault in faults]
    print(*map(harmless, lines), sep="\n")
    roots = [os.path.abspath(Path(root).expanduser()) for root in options.roots]  # noqa: PTH100
    chosen = ["--state-dir", str(state.folder)] if options.state_dir else []
    for client, text in _configurations(["serve", *roots, *chosen]):
        print(f"\n{client}\n{text}")
    return 1 if faults else 0


def _state_folder(state: State) -> str:
    probe = state.drafts / "probe"
    state.write(probe, b"written")
    state.remove(probe)
    free = size_in_words(shutil.disk_usage(state.folder).free)
    return f"State folder: {state.folder} (writable, {free} free)"


def _kinds(found: Checkup) -> Iterator[str]:
    on_disk = [file for file in found.files if not file.placeholder]
    for kind, title in _KINDS.items():
        yield _count(title, [file for file in on_disk if kind_of(file) == kind])
    if found.members:
        yield _count("Inside mails, archives and PDFs", found.members)
    if others := [file for file in found.members if kind_of(file) == "other"]:
        yield _count("Of those, of a kind that is not read", others)
    if in_cloud := [file for file in found.files if file.placeholder]:
        yield _count("In the cloud, so not checked, and read only when named", in_cloud)


def _count(title: str, files: Sequence[File]) -> str:
    suffixes = Counter(Path(file.name).suffix.lower() or "no suffix" for file in files)
    each = some([f"{count:,} {suffix}" for suffix, count in suffixes.most_common()], MOST_LISTED)
    return f"{title}: {len(files):,}" + (f" ({each})" if files else "")


def _scans(found: Checkup) -> Iterator[str]:
    counts = {
        name: sum(1 for _, state in pages if state in WANTED)
        for name, pages in found.unread.items()
    }
    names = [name for name, count in counts.items() if count]
    pages = counted(sum(counts.values()), "page")
    yield f"Scans: {pages} in {some(names, 5)}" if names else "Scans: none"
    engine = find_engine()
    if isinstance(engine, Tesseract):
        lacking = sorted({*by_language("TESSERACT").values()} - {*engine.languages})
        without = f"; without {', '.join(lacking)}" if lacking else ""
        yield f"OCR: {engine.program} ({', '.join(engine.languages)}{without})"
    else:
        yield f"OCR: {engine.name}" if engine else "OCR: none; only scans and pictures need it"


def _unread_pages(found: Checkup) -> Iterator[str]:
    causes: dict[Sequence[str], str] = {("failed",): "damaged or too complex"}
    if not find_engine():
        causes[WANTED] = "scanned; install paged-reader[ocr] to read them"
    for name, pages in found.unread.items():
        for states, cause in causes.items():
            if numbers := [number for number, state in pages if state in states]:
                yield f"{name}, pages {write_ranges(numbers, MOST_LISTED)}: {cause}."


def _configurations(serve: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each client's name, and the text that makes it start this server.

    The path is taken from the interpreter's, which works however the program was installed.
    """
    script = Path(sys.executable).with_name(
        "paged-reader.exe" if os.name == "nt" else "paged-reader"
    )
    program, *arguments = [str(script)] if script.exists() else [sys.executable, "-Pm", "reader"]
    arguments += serve
    entry = {"command": program, "args": arguments}
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    yield "Claude Code", f"claude mcp add paged-reader -- {join([program, *arguments])}"
    yield (
        "Claude Desktop (claude_desktop_config.json), Cursor (.cursor/mcp.json), "
        "Gemini CLI (.gemini/settings.json)",
        _json({"mcpServers": {"paged-reader": entry}}),
    )
    typed = {"type": "stdio", **entry}
    yield "VS Code (.vscode/mcp.json)", _json({"servers": {"paged-reader": typed}})
    toml = [f"{key} = {_json(value)}" for key, value in entry.items()]
    yield "Codex (~/.codex/config.toml)", "\n".join(["[mcp_servers.paged-reader]", *toml])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
