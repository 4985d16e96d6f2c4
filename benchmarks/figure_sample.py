"""Draw the sentences that `figures_labels.jsonl` labels, without the product's help.

python -m benchmarks.figure_sample CORPUS_FOLDER [SEED]
"""

import hashlib
import json
import random
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

# Most sentences hold no figure, so most of the draw is among those with a word that may be a unit.
UNIT = re.compile(
    r"(?i)[$€£%]|\b(?:day|week|month|quarter|year|annual|dollar|percent|per cent|jour|semaine|mois"
    r"|trimestre|ans?\b|année|euro?s?\b|pour cent|tage?n?\b|woche|monat|jahr|prozent|hundert"
    r"|(?:19|20)\d\d\b)"
)
# How many to draw: with such a word, else with a digit, else with neither.
DRAW = {"en": (90, 25, 10), "fr": (45, 12, 5), "de": (45, 12, 5)}
# That draw is rich in traps and poor in figures. A second one asks for a surer sign.
SURE = re.compile(
    r"(?i)[$€£] ?\d|\d ?%|\b(?:days|weeks|months|years|dollars|percent|jours|semaines|mois|ans|eur"
    r"|tagen|wochen|monat\w*|jahre\w*|hundert|(?:january|june|december|mai|januar|dezember) \d+)\b"
)
SECOND_DRAW = {"en": 130, "fr": 35, "de": 45}
SENTENCE = re.compile(r"(?s)\S.*?(?:(?<=[a-zà-ÿ)\]]{3})[.;](?=\s)|\Z)")
LENGTH = range(30, 400)


class Sentence(NamedTuple):
    file: str
    page: int
    span: tuple[int, int]  # in pdfium's plain text of the page
    hash: str
    text: str


def page_texts(path: Path) -> list[str]:
    with pdfium.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def main(documents: Path, seed: int) -> None:
    files = {
        "en": [*documents.glob("cuad/*.pdf"), documents / "ordinary/federal-register.pdf"],
        "fr": documents.glob("ordinary/fr-*.pdf"),
        "de": documents.glob("ordinary/de-*.pdf"),
    }
    sentences = {language: list(_sentences(documents, paths)) for language, paths in files.items()}
    chance = random.Random(seed)
    drawn = []
    for language, counts in DRAW.items():
        for stratum, count in enumerate(counts):
            pool = [one for one in sentences[language] if _stratum(one.text) == stratum]
            drawn += [(language, one) for one in chance.sample(pool, count)]
    for language, count in SECOND_DRAW.items():
        pool = [one for one in sentences[language] if SURE.search(one.text)]
        pool = [one for one in pool if (language, one) not in drawn]
        drawn += [(language, one) for one in chance.sample(pool, count)]
    for language, one in drawn:
        print(json.dumps({"language": language, **one._asdict()}, ensure_ascii=False))


def _stratum(text: str) -> int:
    return 0 if UNIT.search(text) else 1 if re.search(r"\d", text) else 2


def _sentences(documents: Path, paths: Iterable[Path]) -> Iterator[Sentence]:
    for path in sorted(paths):
        name = path.relative_to(documents).as_posix()
        for page, text in enumerate(page_texts(path), 1):
            for match in SENTENCE.finditer(text):
                if len(match[0]) in LENGTH:
                    yield Sentence(name, page, match.span(), short_hash(match[0]), match[0])


if __name__ == "__main__":
    main(Path(sys.argv[1]) / "documents", int(sys.argv[2]) if sys.argv[2:] else 1)
