"""Both jobs on paged-reader and on its peers, each installed in an environment of its own.

    python -m benchmarks.peers

Every server starts with an empty home folder, so nothing is cached. A server that answers within
ten seconds is run five times, and the medians are shown; a slower one is run once.
"""

import subprocess
import sys
import venv
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from benchmarks import samples
from benchmarks.measure import heading, launch, machine, peak_memory, row, scratch, spell, timed
from benchmarks.peer_routes import OURS, PEERS, Peer
from fixtures.session import COMMAND
from reader.paging.tokens import Tokenizer

RUNS = 5
SLOW_SECONDS = 10
WARM_CALLS = 9  # of a slow server, one


@dataclass(frozen=True)
class Outcome:
    right: bool
    calls: int
    tokens: int
    listed: float  # seconds, like the next two
    first: float  # from launch
    warm: float
    megabytes: float = 0


def main() -> None:
    (book, stock), (pdf, lease) = samples.stock(), samples.lease()
    jobs = {book: stock.article, samples.stock(suffix="csv")[0]: stock.article, pdf: lease.period}
    programs = {peer.name: install(peer) for peer in PEERS}
    print(f"{machine()}\n")
    heading(
        *("File", "Server", "Right", "Calls", "Tokens"),
        *("Start-up", "Launch to answer", "Warm answer", "Peak memory"),
    )
    for path, expected in jobs.items():
        for peer in (OURS, *PEERS):
            if path.suffix not in peer.routes:
                continue
            name = f"{peer.name} {peer.version}".strip()
            try:
                outcome = measure(peer, programs.get(peer.name), path, expected)
            except Exception as error:
                row([path.name, name, f"fails: {_cause(error)}", *[""] * 6])
                continue
            times = map(spell, (outcome.listed, outcome.first, outcome.warm))
            counts = ["yes" if outcome.right else "no", outcome.calls, f"{outcome.tokens:,}"]
            row([path.name, name, *counts, *times, spell(outcome.megabytes, "MB")])


def install(peer: Peer) -> Path:
    folder = samples.WORK / f"{peer.name}-{peer.version}"
    scripts = folder / ("Scripts" if sys.platform == "win32" else "bin")
    if not (folder / "installed").exists():
        print(f"Installing {folder.name} ...", flush=True)
        venv.create(folder, with_pip=True, clear=True)
        pip = [scripts / "python", "-m", "pip", "install", "--quiet"]
        subprocess.run([*pip, f"{peer.name}=={peer.version}"], check=True)
        (folder / "installed").touch()
    return scripts / peer.name


def measure(peer: Peer, program: Path | None, path: Path, expected: str) -> Outcome:
    """A server's figures. Watching memory slows it, so a quick one is timed again without that."""
    with peak_memory() as peak:
        runs = [run_once(peer, program, path, expected)]
    if runs[0].first < SLOW_SECONDS:
        runs = [run_once(peer, program, path, expected) for _ in range(RUNS)]
    medians = {
        figure: median(getattr(run, figure) for run in runs)
        for figure in ("listed", "first", "warm")
    }
    return replace(runs[0], **medians, megabytes=peak.megabytes)


def run_once(peer: Peer, program: Path | None, path: Path, expected: str) -> Outcome:
    route = peer.routes[path.suffix]
    with scratch() as home:
        ours = (*COMMAND, "serve", path.parent, "--state-dir", home)
        command = (program, *peer.arguments) if program else ours
        env = {"HOME": str(home), "USERPROFILE": str(home), "FASTMCP_CHECK_FOR_UPDATES": "off"}
        with launch(*command, env=env) as run:
            answers = route(run.session, path, 0)
            first = run.elapsed()
            turns = [1] if first > SLOW_SECONDS else range(1, WARM_CALLS + 1)
            warm = median(timed(route, run.session, path, turn)[0] for turn in turns)
    tokens = sum(Tokenizer().count(answer.text) for answer in answers)
    right = expected in " ".join(answers[-1].text.replace("\\n", " ").split())
    return Outcome(right, len(answers), tokens, run.listed, first, warm)


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return " ".join(str(error).split())[:80]


if __name__ == "__main__":
    main()
