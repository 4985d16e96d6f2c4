"""A mail as a draft. Its text is read by the rules of Word, which mark hidden text."""

from dataclasses import replace

from reader.formats.mail.message import Mail, MailText
from reader.formats.word.translation import html, rtf
from reader.formats.word.translation.drafts import draft_of
from reader.formats.word.translation.writer import Writer
from reader.pages.draft import Draft
from reader.phrases import size_in_words


def draft_of_mail(mail: Mail) -> Draft:
    writer = Writer()
    lines = [f"{name}: {value}" for name, value in mail.headers]
    for one in mail.attachments:
        label = "Picture in the text" if one.inline else "Attachment"
        lines.append(f"{label}: {one.name} ({size_in_words(one.size)})")
    writer.lines(lines)
    for text in mail.texts:
        _write_text(text, writer)
        writer.end_paragraph()
    return replace(draft_of(writer), attachments=[one.name for one in mail.attachments])


def _write_text(text: MailText, writer: Writer) -> None:
    if text.type == "text/html":
        html.write(text.text, writer)
    elif text.type == "text/rtf":
        rtf.write(text.text.encode("cp1252", "replace"), writer)
    else:
        writer.lines(text.text.splitlines())
