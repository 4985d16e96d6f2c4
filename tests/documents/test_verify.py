import random
import re

import pytest

from fixtures.clauses import write_clauses
from reader import ReaderError

TEXT = """# Terms

The tenant shall not sublet the premises. Notice is due within 15 days of the “Start Date”.
The rate is 1.5 percent, and the margin is -3 points. The licence is non-exclusive and final.
The deposit is CHF 12'500.– in all. The ﬁrst oﬃce isn’t let. The fee is $400 or 7% of sales.
The net result was (1,234) last year. The term is twenty-five years—no more.
"""


@pytest.fixture
def verify(root, reader):
    (root / "a.md").write_text(TEXT, encoding="utf-8")
    return lambda quote: reader.verify_quote("a.md", quote)


@pytest.mark.parametrize(
    "quote",
    [
        "the  tenant\nshall not sub-let the premises",
        'within 15 days of the "Start Date".',
        "“The rate is 1.5 percent and the margin is −3 points.”",
        "The licence is nonexclusive",
        "The licence is non exclusive",
        "CHF 12’500.- in all",
        "CHF 12 500.– in all",
        "The first office isn't let",
        "$ 400 or 7 % of sales",
        "twenty-five years",
    ],
)
def test_spacing_hyphens_quote_marks_and_ligatures_do_not_matter(verify, quote):
    reply = verify(quote)
    assert reply.verified is True
    assert reply.ref.endswith("#page=1")


@pytest.mark.parametrize(
    ("quote", "real"),
    [
        ("The tenant shall sublet the premises", 'leaves out "not"'),
        ("Notice is due within 16 days", '"16" where the source has "15"'),
        ("5 days", '"15"'),
        ("Notice is due within 1", '"15"'),
        ("The rate is 15 percent", '"1.5"'),
        ("The rate is 1,5 percent", '"1.5"'),
        ("5 percent", '"1.5"'),
        ("the margin is 3 points", '"-3"'),
        ("3 points", '"-3"'),
        ("due within -15 days", '"15"'),
        ("exclusive and final", '"non-exclusive"'),
        ("five years", '"twenty-five years'),
        ("The deposit is CHF 12", "12'500"),
        ("The first office is", "isn’t"),
        ("The fee is €400", '"$400"'),
        ("$400 or 7 of sales", '"7%"'),
        ("The net result was 1,234 last year", '"(1,234)"'),
        ("1,234", '"(1,234)"'),
        ("(12'500)", "12'500"),
    ],
)
def test_a_near_miss_is_false_and_shows_what_differs(verify, quote, real):
    reply = verify(quote)
    assert reply.verified is False
    assert "NOT verified" in reply.text
    assert real in reply.text.splitlines()[-1]


def test_words_that_are_nowhere_are_false_without_a_page(verify):
    reply = verify("Pets are welcome in every part of the building")
    assert (reply.verified, reply.total) == (False, 0)
    assert "#page" not in reply.ref


def test_a_negation_just_before_the_quote_is_pointed_out(verify):
    assert '"not" comes just before' in verify("sublet the premises").text


def test_a_negation_just_after_the_quote_is_pointed_out(root, reader):
    name = write_clauses(root / "a.pdf", ["Der Mieter haftet nicht für den Lift."])
    assert '"nicht" comes just after' in reader.verify_quote(name, "Der Mieter haftet").text


def test_part_of_a_number_written_with_spaces_is_false(root, reader):
    name = write_clauses(root / "a.pdf", ["Le loyer de la boutique est de 12 500 euros par an."])
    assert reader.verify_quote(name, "est de 12500 euros").verified
    reply = reader.verify_quote(name, "500 euros par an")
    assert reply.verified is False
    assert '"12 500"' in reply.text


def test_a_quote_runs_over_a_page_break(root, reader):
    name = write_clauses(root / "a.pdf", ["The landlord returns the de-", "posit within ten days."])
    reply = reader.verify_quote(name, "returns the deposit within ten days")
    assert reply.verified
    assert "pages 1-2" in reply.text


def test_the_cited_page_is_checked(root, reader):
    name = write_clauses(root / "a.pdf", ["Rent is due.", "Keys are kept.", "So rent is due."])
    ref = reader.verify_quote(name, "keys are kept").ref
    assert "not on page 2, as cited, but on page 1" in reader.verify_quote(ref, "rent is due").text
    cited = ref.replace("page=2", "page=3")
    assert reader.verify_quote(cited, "rent is due").ref == cited


def test_any_passage_verifies_and_none_with_a_digit_changed(sample_reader, lease_answers):
    chance = random.Random(5)
    changed = 0
    for page in chance.sample(range(1, lease_answers.pages + 1), 120):
        words = sample_reader.read_pages("bail.pdf", page).data["pages"][0]["text"].split()
        start = chance.randrange(max(len(words) - 40, 1))
        passage = " ".join(words[start : start + chance.randint(30, 60)])
        ref = f"bail.pdf#page={page}"
        reply = sample_reader.verify_quote(ref, passage)
        assert reply.verified, passage
        assert "as cited" not in reply.text
        if digits := list(re.finditer(r"\d", passage)):
            at = chance.choice(digits).start()
            other = str((int(passage[at]) + chance.randint(1, 9)) % 10)
            wrong = passage[:at] + other + passage[at + 1 :]
            assert sample_reader.verify_quote(ref, wrong).verified is False, wrong
            changed += 1
    assert changed > 50


def test_any_run_of_odd_words_verifies(root, reader):
    chance = random.Random(6)
    pieces = "a I 5 -5 .5 12 500 1,5 (7) $ % - – ... x-y 3-4 §2 ½ m² ﬁ é ß n't 押 + l’an 2. ("
    words = chance.choices(pieces.split(), k=600)
    (root / "a.txt").write_text("".join(w + chance.choice("  \n") for w in words), encoding="utf-8")
    for _ in range(300):
        start = chance.randrange(580)
        passage = " ".join(words[start : start + chance.randint(8, 20)])
        assert reader.verify_quote("a.txt", passage).verified, passage


@pytest.mark.parametrize(
    ("quote", "message"), [("…", "no letter or digit"), ("word " * 5000, "limit is 20,000")]
)
def test_an_unusable_quote_is_refused(verify, quote, message):
    with pytest.raises(ReaderError, match=message):
        verify(quote)


def test_a_table_points_to_the_tools_for_tables(root, reader):
    (root / "a.csv").write_text("a,b\n1,2\n", encoding="utf-8")
    with pytest.raises(ReaderError, match=r"is a table.*search"):
        reader.verify_quote("a.csv", "1")


def test_the_verdict_reaches_programs_in_meta(root, client):
    (root / "a.md").write_text(TEXT, encoding="utf-8")
    for days, verdict in ((15, True), (51, False)):
        reply = client.call("verify_quote", file="a.md", quote=f"within {days} days")
        assert reply.meta["verified"] is verdict


def test_french_quote_marks_are_no_difference_in_a_near_miss(sample_reader):
    reply = sample_reader.verify_quote("bail.pdf", "« Le délai de résiliation est de 3 mois »")
    assert reply.verified is False and reply.text.count("The quote has") == 1


def test_many_quotes_get_their_verdicts_in_order_whatever_is_wrong_with_one(root, client):
    (root / "a.md").write_text(TEXT, encoding="utf-8")
    (root / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    write_clauses(root / "b.pdf", ["Rent is due.", "Keys are kept."])
    true = [{"file": "b.pdf", "quote": "Keys are kept"}, {"file": "a.md", "quote": "sublet the"}]
    false = [
        {"file": "a.md", "quote": "Notice is due within 16 days"},
        {"file": "absent.pdf", "quote": "Rent"},
        {"file": "broken.pdf", "quote": "Rent"},
        {"file": "a.md"},
    ]
    reply = client.call("verify_quote", quotes=[*false, *true], format="json")
    results = reply.data["results"]
    assert [result["verified"] for result in results] == [False] * 4 + [True] * 2
    assert reply.meta["verified"] is False
    assert results[0]["differences"] == [{"quote": "16", "source": "15"}]
    assert all(result["ref"] is None and result["error"] for result in results[1:4])
    assert results[4]["ref"].endswith("#page=2")
    assert '"not" comes just before' in results[5]["notes"][0]
    assert client.call("verify_quote", quotes=true).meta["verified"] is True


def test_verdicts_go_on_across_replies_and_file_serves_those_without_one(root, client):
    (root / "a.md").write_text(TEXT, encoding="utf-8")
    quotes = [{"quote": f"within {days} days"} for days in range(40)]
    replies = client.follow("verify_quote", file="a.md", quotes=quotes, max_tokens=500)
    verdicts = re.findall(r"(?m)^(\d+)\. \S+ (NOT )?", "\n".join(reply.text for reply in replies))
    assert verdicts == [(str(n), "" if n == 16 else "NOT ") for n in range(1, 41)]
    assert {reply.meta["verified"] for reply in replies} == {False}
