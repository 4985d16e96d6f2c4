import random
import re

import pytest

from fixtures.clauses import NOTICES, write_clauses
from fixtures.word import paragraph, row, run, table, write_word

FILLER = " ".join(NOTICES["en"].filler)


def first(reader, query, file, **arguments):
    return reader.search(query, file, **arguments).data["hits"][0]


@pytest.mark.parametrize(
    "items", ["(a) the roof;\n(b) the lift; and\n(c) the drains.", "- The roof.\n- The drains."]
)
def test_a_colon_brings_its_list(root, reader, items):
    (root / "a.md").write_text(f"{FILLER}\n\nThe owner insures the following:\n{items}\n\n{FILLER}")
    excerpt = first(reader, "What does the owner insure?", "a.md")["excerpt"]
    assert excerpt.startswith("The owner insures")
    assert excerpt.endswith("drains.")


def test_a_long_sentence_is_cut_around_its_answer(root, reader):
    aside = "and every claim that arises out of it or in connection with it, " * 9
    text = f"This lease, {aside}is governed by the laws of the State of Ohio, {aside}for good."
    excerpt = first(reader, "governing law", write_clauses(root / "a.pdf", [text]))["excerpt"]
    assert "governed by the laws of the State of Ohio" in excerpt
    assert excerpt[0] == excerpt[-1] == "…"


def test_a_row_comes_under_its_header(root, reader):
    rows = "\n".join(f"| Room {n} | {n * 3} | {n * 100} |" for n in range(1, 40))
    table = f"| Place | Area | Rent |\n|---|---|---|\n{rows}\n| Cellar | 9 | 250 |"
    (root / "a.md").write_text(f"{FILLER}\n\n{table}\n")
    header, cellar = first(reader, "cellar", "a.md")["excerpt"].splitlines()
    assert re.findall(r"\w+", header) == ["Place", "Area", "Rent"]
    assert re.findall(r"\w+", cellar) == ["Cellar", "9", "250"]


@pytest.mark.parametrize("name", ["a.md", "a.docx"])
@pytest.mark.parametrize(("query", "at"), [("delivery time of dowels", 29), ("delivery time", 0)])
def test_a_columns_name_leads_to_a_row_under_it(root, reader, name, query, at):
    rows = [[f"Screw M{n}", "Steel", f"{n} Days"] for n in range(1, 30)]
    rows.append(["Dowel", "Beech", "Nine Weeks"])
    header = ["Part", "Material", "Delivery Time"]
    lines = (f"| {' | '.join(cells)} |\n" for cells in [header, ["---"] * 3, *rows])
    (root / "a.md").write_text(f"{FILLER}\n\n{''.join(lines)}")
    write_word(
        root / "a.docx", paragraph(FILLER), table(*(row(*cells) for cells in [header, *rows]))
    )
    excerpt = first(reader, query, name)["excerpt"]
    assert all(cell in excerpt for cell in header + rows[at])


def test_a_first_row_of_figures_is_not_taken_for_a_header(root, reader):
    rows = [f"Hall {n}\t{n},100\t{n},200" for n in range(1, 30)]
    lines = ["Ship\t2031\t2030", "Owned:", "Zeppelin hangar\t7,204\t7,100", *rows, "Cost\t9\t8"]
    path = write_clauses(root / "a.pdf", ["\n".join(lines)])
    assert "7,204" in first(reader, "cost of the zeppelin hangar", path)["excerpt"]


def test_a_hit_is_labelled_with_the_section_of_its_sentence(root, reader):
    (root / "a.md").write_text("# Aviary\n\n## Feeding\n\nSeed is given at dawn.\n")
    hit = first(reader, "aviary", "a.md")
    assert (hit["section"], hit["excerpt"]) == ("Feeding", "Seed is given at dawn.")


@pytest.mark.parametrize("look", ["vanish", "strike"])
def test_words_of_a_remark_never_show_without_its_label(root, reader, look):
    chance = random.Random(3)

    def words(prefix, count):
        return " ".join(
            f"{prefix}{chr(97 + chance.randrange(26))}{chance.choice(['', '', '', '.'])}"
            for _ in range(count)
        )

    blocks = [
        paragraph(
            run(words("Open", n) + " "),
            run(words("Secret", m), **{look: True}),
            run(" " + words("Open", n)),
        )
        for n, m in [(3, 2), (40, 300), (150, 5), (1, 120)]
    ]
    name = write_word(root / "a.docx", *blocks, paragraph(run("Secretzz " * 200, **{look: True})))
    queries = [f"{kind}{letter}" for kind in ("Open", "Secret") for letter in ("a", "k", "q", "zz")]
    hits = [
        h
        for q in queries
        for every in (False, True)
        for h in reader.search(q, name, all=every).data["hits"]
    ]
    assert any("Secret" in hit["excerpt"] for hit in hits)
    for hit in hits:
        assert "Secret" not in re.sub(r"\[(Hidden|Struck): [^\]]*\]", "", hit["excerpt"])


@pytest.mark.parametrize("name", ["a.md", "a.docx"])
def test_a_row_keeps_its_unit_and_counts_the_other_rows(root, reader, name):
    rows = [["Place", "Rent"], *([f"Room {n}", f"{n}00"] for n in range(1, 40)), ["Cellar", "9"]]
    lines = (f"| {' | '.join(cells)} |\n" for cells in [rows[0], ["---"] * 2, *rows[1:]])
    (root / "a.md").write_text(f"{FILLER}\n\n(in thousands of CHF)\n\n{''.join(lines)}")
    unit = paragraph("(in thousands of CHF)")
    write_word(root / "a.docx", paragraph(FILLER), unit, table(*(row(*cells) for cells in rows)))
    reply = reader.search("cellar", name, per_file=1)
    assert "(in thousands of CHF)" in reply.text and "[39 more rows in the table]" in reply.text
    ((_, excerpt),) = reader.filter_rows(reply.result, columns=["excerpt"]).data["rows"]
    assert reader.verify_quote(name, excerpt).verified


def test_a_cut_list_counts_its_other_items(root, reader):
    items = "\n".join(f"- Shed {n} with all that is stored or fixed in it." for n in range(30))
    (root / "a.md").write_text(f"The owner insures the following:\n{items}\n\n{FILLER}")
    hit = first(reader, "What does the owner insure?", "a.md")
    assert hit["remark"] == f"{30 - hit['excerpt'].count('with all')} more items in the list"


def test_the_line_that_a_wording_matches_is_shown(root, reader):
    lines = ["Item\tPrice\tSum", "Tin\t4.00\t8.00", "MWST 7.7%\t\t0.62", "Total inkl. MWST\t\t8.62"]
    (root / "a.txt").write_text("\n".join(lines))
    assert "0.62" in first(reader, "TVA 7.7%", "a.txt", wordings=["MWST 7.7%"])["excerpt"]


def test_mentions_in_one_long_sentence_do_not_overlap(root, reader):
    words = [f"lift w{n}" if n % 9 == 0 else f"w{n}" for n in range(150)]
    (root / "a.txt").write_text(" ".join(words))
    reply = reader.search("lift", "a.txt", all=True)
    shown = re.findall(r"\bw\d+\b", reply.text.partition("\n")[2])
    assert reply.total == reply.text.partition("\n")[2].count("lift") == 17
    assert len(shown) == len(set(shown))
