"""A client's folder of 40 bills, asked through the stdio client: `python -m benchmarks.bills`."""

import json
import sys

from benchmarks.measure import answered, ours, scratch, timed
from fixtures.bills import ClientFolder, write_client_folder
from fixtures.session import Answer

MOST_TOKENS = 3_000

BILLS = {"file": "bills", "sheet": "invoices"}
UNPAID = """SELECT number, supplier, gross FROM i WHERE source <> 'none' AND NOT EXISTS
  (FROM b WHERE b.reference = i.reference AND b.amount = -i.gross) ORDER BY number"""
CALLS = (
    ("filter_rows", BILLS | {"columns": ["number", "date", "supplier", "gross", "_file"]}),
    ("aggregate_rows", BILLS | {"measures": ["count()", "sum(gross)"]}),
    (
        "query_rows",
        {"sql": UNPAID, "tables": [BILLS | {"name": "i"}, {"name": "b", "file": "bank.xml"}]},
    ),
)


def faults(folder: ClientFolder, register: Answer, total: Answer, unpaid: Answer) -> list[str]:
    """The names of the checks that the three replies fail."""
    added = sum(bill.gross for bill in folder.bills) + folder.twice.gross
    listed = [line.partition(",")[0] for line in unpaid.text.splitlines() if line[:4] == "2026"]
    checks = {
        "the register": all(f",{bill.number}," in register.text for bill in folder.bills),
        "the total": total.text.endswith(f"\n{len(folder.bills) + 2},{float(added)}"),
        "the doubts": total.meta.get("doubtful")
        and all(name in total.text for name in (folder.without_code, "reminder.eml")),
        "the unpaid bills": listed == sorted(bill.number for bill in folder.unpaid),
    }
    return [name for name, holds in checks.items() if not holds]


def main() -> None:
    with scratch() as root:
        folder = write_client_folder(root)
        with ours(root, read_ahead=False) as run:
            timings = [timed(answered, run.session, tool, **given) for tool, given in CALLS]
    replies = [reply for _, reply in timings]
    for (tool, given), (seconds, reply) in zip(CALLS, timings, strict=True):
        print(f"> {tool} {json.dumps(given)}\n{reply.text}\n-- {seconds:.1f} s\n")
    tokens, wrong = sum(reply.meta["tokens"] for reply in replies), faults(folder, *replies)
    print(f"{len(CALLS)} calls, {tokens:,} tokens. Wrong: {', '.join(wrong) or 'nothing'}.")
    sys.exit(bool(wrong) or tokens >= MOST_TOKENS)


if __name__ == "__main__":
    main()
