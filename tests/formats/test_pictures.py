import io
import shutil
from contextlib import closing

import pypdfium2 as pdfium
import pytest
from PIL import ExifTags, Image, ImageChops, ImageOps

from fixtures.pdfs import Text, write_pdf
from reader import ReaderError

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")


@pytest.fixture
def slip(tmp_path):
    """An image that is wider than high, with these words at its top left."""

    def draw(words):
        write_pdf(tmp_path / "slip.pdf", [[Text(words, 14, x=20, y=810)]])
        with closing(pdfium.PdfDocument(tmp_path / "slip.pdf")) as pdf:
            return pdf[0].render(scale=2).to_pil().crop((0, 0, 700, 300))

    return draw


def shown(reply):
    return Image.open(io.BytesIO(reply.image)).convert("RGB")


@needs_tesseract
@pytest.mark.parametrize("name", ["a.JPG", "a.png", "a.webp"])
def test_a_picture_is_a_scanned_page(root, client, slip, name):
    slip("Total due 148.50").save(root / name)
    assert "[page 1, OCR]\nTotal due 148.50" in client.call("read_pages", file=name).text
    assert name in client.call("search", query="148.50").text


@needs_tesseract
def test_each_frame_of_a_tiff_is_a_page(root, reader, slip):
    first, second = slip("First sheet").convert("1"), slip("Second sheet").convert("1")
    first.save(root / "fax.tif", save_all=True, append_images=[second], compression="group4")
    pages = reader.read_pages("fax.tif").data["pages"]
    assert [page["text"] for page in pages] == ["First sheet", "Second sheet"]
    assert "page 2 of 2, quote highlighted" in reader.view_page("fax.tif", quote="Second").text


@needs_tesseract
def test_a_quote_is_highlighted_where_it_lies_on_a_picture_on_its_side(root, reader, slip):
    lying = slip("Total amount payable").rotate(90, expand=True)
    lying.save(root / "a.png")
    red, _, blue = shown(reader.view_page("a.png", quote="Total amount payable")).split()
    marked = ImageChops.subtract(red, blue).getbbox()
    assert marked == pytest.approx(ImageOps.invert(lying).getbbox(), abs=4)


def test_a_photo_is_shown_as_its_exif_data_turns_it(root, reader, slip):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    slip("Total").rotate(90, expand=True).save(root / "a.jpg", exif=exif)
    image = shown(reader.view_page("a.jpg"))
    _, _, right, bottom = image.convert("L").point(lambda shade: shade < 100).getbbox()
    assert (image.size, right < 200, bottom < 100) == ((700, 300), True, True)


@pytest.mark.parametrize(
    ("picture", "shade"),
    [(Image.new("RGBA", (9, 9), (0, 0, 0, 0)), 255), (Image.new("I;16", (9, 9), 2**15), 128)],
)
def test_transparent_and_deep_pictures_keep_their_shades(root, reader, picture, shade):
    picture.save(root / "a.png")
    assert shown(reader.view_page("a.png")).getpixel((4, 4)) == (shade,) * 3


def test_a_fax_gets_its_true_proportions(root, reader):
    Image.new("1", (200, 100), 1).save(root / "a.tif", dpi=(200, 100))
    assert shown(reader.view_page("a.tif")).size == (200, 200)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif", "a.webp"])
def test_a_damaged_picture_is_refused(root, reader, slip, name):
    slip("Total").save(root / name)
    whole = (root / name).read_bytes()
    for content, said in ((whole[: len(whole) // 3], "damaged or truncated"), (b"a,b", "is not a")):
        (root / name).write_bytes(content)
        for tool in (reader.read_pages, reader.view_page):
            with pytest.raises(ReaderError, match=f"{name} .*{said}"):
                tool(name)


def test_a_picture_of_too_many_pixels_is_refused(root, reader):
    Image.new("1", (20_000, 20_000)).save(root / "a.png")
    with pytest.raises(ReaderError, match="too many pixels"):
        reader.read_pages("a.png")
