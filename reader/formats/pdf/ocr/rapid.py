"""RapidOCR, which the `ocr` extra installs with its models."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from reader.formats.pdf.geometry import PageArea
from reader.formats.pdf.ocr.engine import ScannedWord

if TYPE_CHECKING:
    from PIL.Image import Image

LONG_SIDE = 2000  # pixels of an ordinary page; the time grows with their square
MOST_ASPECT = 1.5  # a longer page, such as a till receipt, is allowed more pixels to match
# The box around a line is wider than its type. These are shares of the box's height.
TYPE_SIZE, BASELINE = 0.8, 0.75
HALF_LETTER = 0.28  # type sizes: the engine tells only where the middle of a letter is
WIDEST_STEP = 1.3  # type sizes from one such middle to the next, within a word


class RapidOcr(NamedTuple):
    name: str
    sure: float = 0.9
    memory: int = 2**30

    def read(self, image: "Image") -> list[ScannedWord]:
        from PIL.Image import Resampling

        scale = min(1, LONG_SIDE / min(max(image.size), MOST_ASPECT * min(image.size)))
        size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
        found = _load()(image.resize(size, Resampling.LANCZOS).convert("RGB"))
        if not getattr(found, "txts", None):
            return []
        lines = zip(found.txts, found.boxes / scale, found.word_results, strict=True)
        return [word for number, line in enumerate(lines) for word in _words(number, *line)]


@cache
def find_rapid_ocr() -> RapidOcr | None:
    """The engine, if it is installed. Nothing is imported to tell."""
    if not (find_spec("rapidocr") and find_spec("onnxruntime")):
        return None
    from importlib.metadata import version

    return RapidOcr(f"rapidocr-{version('rapidocr')}")


@cache
def _load() -> Any:
    import rapidocr

    class WithLetters(rapidocr.RapidOCR):
        def calc_word_boxes(self, images: Any, boxes: Any, read: Any) -> Any:
            """Keeps each letter's place and confidence, which the library's word boxes mix up."""
            return read.word_results

    # Given the paths of its own models, the library never goes to the network for them.
    models = Path(rapidocr.__file__).with_name("models")
    settings = {
        "Det.model_path": str(min(models.glob("*_det_*.onnx"))),
        "Rec.model_path": str(min(models.glob("*_rec_*.onnx"))),
        "Global.use_cls": False,  # it would turn single lines over, and leave their order
        "Global.return_word_box": True,
        "Global.text_score": 0,  # an unsure line is marked, not dropped
        "Global.max_side_len": 3 * LONG_SIDE,
        "Global.log_level": "critical",
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # pages are read side by side
        "EngineConfig.onnxruntime.inter_op_num_threads": 1,
    }
    return WithLetters(params=settings)


def _words(line: int, text: str, corners: Any, letters: Any) -> Iterator[ScannedWord]:
    """The words of one line, whose box has these corners, clockwise from its top left."""
    (left, top), (right, top_right), _, (_, bottom) = corners.tolist()
    height = bottom - top
    size = TYPE_SIZE * height
    columns = [column for word in letters.word_cols for column in word]
    inked = (index for index, letter in enumerate(text) if not letter.isspace())
    along = {at: (n + 0.5) / letters.line_txt_len for at, n in zip(inked, columns, strict=True)}
    margin = HALF_LETTER * size
    for begin, stop in _spans(along, WIDEST_STEP * size / max(right - left, 1)):
        first, last = along[begin], along[stop - 1]
        y = top + (top_right - top) * (first + last) / 2
        start, end = left + (right - left) * first, left + (right - left) * last
        area = PageArea(start - margin, y, end + margin, y + height)
        # The engine often wavers between a point and a comma where every digit is plain.
        judged = [at for at in range(begin, stop) if text[at] not in ".,"] or [begin]
        confidence = min(letters.confs[at] for at in judged)
        yield ScannedWord(text[begin:stop], area, y + BASELINE * height, size, line, confidence)


def _spans(along: dict[int, float], widest: float) -> Iterator[tuple[int, int]]:
    """The words among letters at these places. A wide step parts two, even without a space."""
    letters = list(along)
    start = letters[0]
    for at, following in pairwise(letters):
        if following > at + 1 or along[following] - along[at] > widest:
            yield start, at + 1
            start = following
    yield start, letters[-1] + 1
