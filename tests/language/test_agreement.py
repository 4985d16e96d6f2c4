"""Cells, conditions, headings and prose read one spelling alike."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import reader as package


def matching(reader, column, value):
    where = {"column": column, "op": "eq", "value": value}
    return [row[0] for row in reader.filter_rows("t.csv", where=where).data["rows"]]


def test_a_short_year_is_of_one_century_everywhere(reader, root):
    (root / "t.csv").write_text("Day\n31/03/55\n30/03/26\n")
    (root / "d.md").write_text("Le bail court du 31/03/55 et pour une durée que le juge fixe.")
    assert reader.filter_rows("t.csv").data["rows"][0] == [2, "1955-03-31"]
    assert matching(reader, "Day", "31/03/55") == [2]
    assert reader.filter_rows("d.md", columns="date").data["rows"] == [[2, "1955-03-31"]]


def test_a_column_is_found_with_either_apostrophe(reader, root):
    (root / "t.csv").write_text("Article;Prix d’achat\nL’écrou;3\nVis;4\n", encoding="utf-8")
    assert matching(reader, "Prix d'achat", 4) == [3]
    assert matching(reader, "article", "l'ecrou") == [2]


def test_any_number_that_a_cell_holds_is_found_as_it_is_written(reader, root):
    chance = random.Random(3)
    forms = ["¥{}", "CHF {}", "{} €", "Fr. {}", "({})", "{}-", "−{}", "US$ {}", "₹{}", "{} EUR"]
    cells = [
        chance.choice(forms).format(f"{n * 1111 + 0.25:,}".replace(",", chance.choice("'’ ,")))
        for n in range(40, 80)
    ]
    (root / "t.csv").write_text("\n".join(["Item;Sum", *(f"x;{c}" for c in cells)]), "utf-8")
    assert [matching(reader, "Sum", cell) for cell in cells] == [[n] for n in range(2, 42)]


@pytest.mark.parametrize("word", ["Klausel", "Ziffer", "Chiffre", "Cifra", "Clause"])
def test_a_word_for_a_division_heads_links_and_is_searched(reader, root, word):
    parts = [f"{word} 1 Alpha", f"Text, {word} 2.", f"{word} 2 Beta", "Text.", f"{word} 3 Gamma"]
    (root / "d.txt").write_text("\n\n".join([*parts, "End."]))
    assert "Beta" in reader.read_pages("d.txt", section=f"{word} 2").text
    assert reader.filter_rows("d.txt", sheet="links", columns="target").data["rows"] == [
        [2, f"{word} 2"]
    ]
    assert reader.search(f"{word} 2", "d.txt").data["hits"][0]["section"] == f"{word} 2 Beta"


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("quatre-vingt-dix-sept jours", 97),
        ("septante-deux jours", 72),
        ("einhundertfünfundzwanzig Tage", 125),
        ("zweieinhalb Jahre", 2.5),
        ("centottanta giorni", 180),
        ("three hundred and sixty-five days", 365),
        ("two three days", 3),
    ],
)
def test_numbers_in_words(reader, root, words, value):
    (root / "d.md").write_text(f"Total: {words}.", encoding="utf-8")
    assert reader.filter_rows("d.md", columns="value").data["rows"] == [[2, value]]


SPANISH = """
NAME, TESSERACT, COMMON = "Spanish", "spa", "el los las y que por para es en"
STOP_WORDS = COMMON
MONTHS = "enero,febrero,marzo,abril,mayo,junio,julio,agosto,septiembre,octubre,noviembre,diciembre"
TIME_UNITS, NUMBERS = {"day": "días?"}, {"treinta": 30}
AND, POINT = "y", "coma"
DIVISIONS = {"Artículo": ("article", "artículos?")}
"""


def test_one_file_adds_a_language(root, tmp_path):
    copy = shutil.copytree(Path(package.__file__).parent, tmp_path / "code" / "reader")
    (copy / "language" / "vocabulary" / "es.py").write_text(SPANISH, encoding="utf-8")
    text = (
        "Artículo 1 Plazo\n\nEl pago es en treinta días y por los meses que van del 3 enero 2026."
    )
    (root / "d.txt").write_text(text, encoding="utf-8")

    def run(*words):
        command = [sys.executable, "-m", "reader", "--state-dir", tmp_path / "state", *words]
        options = {"env": {"PYTHONPATH": str(copy.parent)}, "encoding": "utf-8"}
        return subprocess.check_output(command, cwd=root, **options)

    figures = run("rows", "d.txt", "--columns", "section,value,date", "--format", "csv")
    assert figures.splitlines()[1:] == ["Artículo 1 Plazo,30,", "Artículo 1 Plazo,,2026-01-03"]
    assert "#page=1" in run("search", "d.txt", "pagos")
