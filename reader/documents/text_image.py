"""An image of text that has no pages of its own. This runs in a worker."""

from PIL import Image, ImageDraw, ImageFont

from reader.documents.lettering import DESCENT, PLAIN, TypeStyle, legible
from reader.formats.pdf.view import Drawn, finish
from reader.language.quotes import Span

WIDTH, MARGIN = 590, 30  # points
FEWEST_LINES = 20
SCALE = 2  # pixels a point

_STYLE = TypeStyle(10)


def draw_text(text: str, spans: list[Span], pages: int) -> Drawn:
    """The text on one page, with these spans of it highlighted."""
    lines = list(_STYLE.lines(text, WIDTH - 2 * MARGIN))
    height = 2 * MARGIN + max(len(lines), FEWEST_LINES) * _STYLE.pitch
    image = Image.new("L", (WIDTH * SCALE, round(height * SCALE)), "white")
    pen = ImageDraw.Draw(image)
    font = ImageFont.truetype(PLAIN.face.filename, _STYLE.size * SCALE)
    boxes = []
    for number, line in enumerate(lines, 1):
        baseline = MARGIN + number * _STYLE.pitch
        for word_start, word in _words(text, line):
            place = (MARGIN + word_start) * SCALE, baseline * SCALE
            pen.text(place, word, "black", font, anchor="ls")
        foot = baseline + DESCENT * _STYLE.size
        top = foot - _STYLE.pitch
        for left, right in _STYLE.extents(text, line, spans):
            left, right = MARGIN + left, MARGIN + right
            boxes.append((left / WIDTH, top / height, right / WIDTH, foot / height))
    return finish(image, boxes, pages)


def _words(text: str, line: Span) -> list[tuple[float, str]]:
    """A line's words, each with its distance from the start. Set one by one, they do not drift."""
    words, taken = [], 0.0
    for word in legible(text[slice(*line)]).split(" "):
        words.append((taken, word))
        taken += _STYLE.width(f"{word} ")
    return words
