import pytest

from fixtures.word import item, level, numbering, paragraph, write_word


@pytest.fixture
def embedded(lines):
    def read(name, data):
        body = paragraph("Before"), f'<w:altChunk r:id="{name}"/>', paragraph("After")
        first, *inside, last = lines(*body, chunks={name: data})
        assert (first, last) == ("Before", "After")
        return inside

    return read


def test_html_is_read_by_the_rules_of_all_other_text(embedded, titles):
    page = """<html><head><title>t</title><style>.off {display: none}</style></head><body>
        <h1>Pénalités</h1><script>run()</script><!-- remark --><p>Is <s>100</s>
        <b>150</b>&nbsp;per m<sup>2</sup><span class="off"> or 0</span><br>a day
        <ol start="3" type="a"><li><p>late</p><li>lost</ol>
        <table><tr><th rowspan="2">Kind<th colspan="2">Fee<tr><td>low<td>high</table>
        <p style="color: #fff">unseen <img alt="Seal"></body></html>"""
    assert embedded("a.html", page.encode("cp1252")) == [
        "Pénalités",
        "Is [Struck: 100] 150\u00a0per m² [Hidden: or 0]",
        "a day",
        "c. late",
        "d. lost",
        "Kind\tFee\t",
        "\tlow\thigh",
        "[Hidden: unseen]",
        "[Picture: Seal]",
    ]
    assert titles("a.docx") == ["Pénalités"]


def test_a_web_archive_gives_its_page(embedded):
    archive = (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
        "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
        "<p>P=C3=A9na=\nlit=C3=A9</p>\n--b--\n"
    )
    assert embedded("a.mht", archive) == ["Pénalité"]


def test_plain_text_stays_text(embedded):
    assert embedded("a.txt", "a <b> é\r\nnext".encode("utf-16")) == ["a <b> é", "next"]


def test_rtf_gives_its_text_and_rows(embedded):
    text = (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}{\*\generator x;}P\'e9nalit\u233?: "
        r"{\strike 100} 10{\super 6} \v secret\v0 \par\trowd\intbl a\cell\cell c\cell\row\pard End"
        r"{\footnote Or later.}}"
    )
    assert embedded("a.rtf", text) == [
        "Pénalité: [Struck: 100] 10^6 [Hidden: secret]",
        "a\t\tc",
        "End",
        "[Footnote: Or later.]",
    ]


def test_a_word_file_keeps_its_own_numbering(embedded, tmp_path):
    write_word(tmp_path / "b.docx", item(0, "Annex"), numbering=numbering(level("%1)")))
    assert embedded("b.docx", (tmp_path / "b.docx").read_bytes()) == ["1) Annex"]


@pytest.mark.parametrize("data", [b"PK broken", b"", b"<div>" * 3000 + b"deep"], ids=len)
def test_what_cannot_be_read_is_named_and_the_rest_is_given(embedded, data):
    assert embedded("a.bin", data) == ["[Object: embedded file, not read]"]
