"""What each file states of its bills for machines. It is read once for each content."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from reader.call import Call
from reader.errors import Disturbed, Pending, ReaderError
from reader.formats import advice_on, kind_of
from reader.formats.archive import is_a_users_file
from reader.formats.invoices import bill_finder
from reader.formats.invoices.record import Invoice
from reader.reading.members import members_of
from reader.workspace.jobs import Job
from reader.workspace.references import MEMBER
from reader.workspace.roots import File
from reader.workspace.source import Source

FORMAT = 1  # raise it whenever the same file would give other bills

_COMES_WITH_MAIL = (".p7s", ".asc", ".vcf", ".ics")  # signatures, addresses and appointments


@dataclass(frozen=True)
class BillFile:
    """A file or a member that may be a bill."""

    name: str
    bills: Sequence[Invoice] = ()
    is_printed: bool = False  # a PDF, a picture or a Word file, which a person can read
    digest: str = ""
    fault: str = ""  # why it could not be read, with its name

    @property
    def rows(self) -> Sequence[Invoice]:
        """Its bills; or one empty row, if it may be a bill that states nothing."""
        return self.bills or ([Invoice()] if self.is_printed else [])

    @property
    def place(self) -> str:
        """The folder, the mail or the folder of an archive that it lies in."""
        holder, mark, path = self.name.rpartition(MEMBER)
        return holder + mark + path.rpartition("/")[0]


def read_bill_files(call: Call, given: Sequence[File]) -> list[BillFile]:
    """These files and their members, in order. Each file becomes a source of the call."""
    names = [file.name for file in given if _may_hold_a_bill(file.name) and not _is_other_xml(file)]
    files = [_of_unread_kind(name) for name in names if kind_of(name) == "other"]
    names = [name for name in names if kind_of(name) != "other"]
    outcomes = call.map(_with_members, names)
    if waiting := sum(isinstance(outcome, Pending) for outcome in outcomes.values()):
        raise Pending(
            f"The bills are being read ({len(names) - waiting:,} of {len(names):,} files). "
            "The work goes on: make the same call again."
        )
    for name, outcome in outcomes.items():
        if isinstance(outcome, Disturbed):
            raise outcome
        if isinstance(outcome, ReaderError):
            files.append(BillFile(name, fault=str(outcome)))
        else:
            call.open(name)  # so that a cursor notices when it changes
            files += outcome
    return files


def _is_other_xml(file: File) -> bool:
    """Whether it is XML that is neither an invoice nor a statement."""
    return file.name.lower().endswith(".xml") and kind_of(file) == "other"


def _with_members(call: Call, name: str) -> list[BillFile]:
    source = call.open(name)
    try:
        members = list(_members(call, source))
    except Disturbed:
        raise
    except ReaderError as error:
        return [BillFile(source.name, (), _is_printed(source), source.digest, str(error))]
    return [read_bill_file(call, source), *members]


def _members(call: Call, holder: Source) -> Iterator[BillFile]:
    for member in members_of(call, holder):
        if member.inline or not _may_hold_a_bill(member.name):
            continue
        if member.fault:
            yield BillFile(member.name, fault=f"{member.name} {member.fault}")
        elif kind_of(member.name) == "other":
            yield _of_unread_kind(member.name)
        else:
            yield read_bill_file(call, member.source())


def _of_unread_kind(name: str) -> BillFile:
    return BillFile(
        name, fault=f"{name} is not of a kind that is read. {advice_on([name])}".strip()
    )


def _may_hold_a_bill(name: str) -> bool:
    """Whether it is neither a table nor what comes with a mail. An unread kind may hold one."""
    if not is_a_users_file(name):
        return False
    if name.lower().endswith(".xml"):
        return True
    return kind_of(name) != "table" and not name.lower().endswith(_COMES_WITH_MAIL)


def read_bill_file(call: Call, source: Source) -> BillFile:
    """One file, without its members."""
    if (find_bills := bill_finder(source.name, source.path)) is None:
        return BillFile(source.name)

    def build(folder: Path, job: Job) -> None:
        bills = job.run(find_bills, source.path)
        (folder / "bills.json").write_text(json.dumps(bills, default=str), encoding="utf-8")

    try:
        key = f"bills-{FORMAT}{Path(source.name).suffix.lower()}"
        bills, fault = call.cached(source, key, build, _load), ""
    except (Pending, Disturbed):
        raise
    except ReaderError as error:
        bills, fault = [], str(error)
    return BillFile(source.name, bills, _is_printed(source), source.digest, fault)


def _is_printed(source: Source) -> bool:
    return kind_of(source) == "document" and bool(bill_finder(source.name, source.path))


def _load(folder: Path) -> list[Invoice]:
    stored = json.loads((folder / "bills.json").read_bytes())
    return [
        Invoice(number, _day(issued), _day(due), *rest) for number, issued, due, *rest in stored
    ]


def _day(written: str | None) -> date | None:
    return date.fromisoformat(written) if written else None
