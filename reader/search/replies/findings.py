"""What one file has of a query, for the searches that report on each file."""

from dataclasses import dataclass, field, replace

from reader.paging.results import Entry
from reader.phrases import some
from reader.search import thresholds
from reader.search.query.parse import SearchQuery
from reader.search.ranking.best_pages import rank_pages
from reader.search.ranking.key_words import lacking_words, lacks_key_words
from reader.search.ranking.mentions import find_mentions, outside_contents
from reader.search.ranking.searched import SearchedDocument
from reader.search.replies import hits
from reader.search.replies.sheet import file_entry


@dataclass
class FileFindings:
    count: int  # of the file's matching pages, mentions or rows
    hits: list[Entry]
    pages: int = 0  # that have its mentions
    in_contents: int = 0  # further mentions, in its table of contents
    row_ranks: list[tuple[int, int]] = field(default_factory=list)  # each hit's attempt and fit
    lacks: str = ""  # what of the query it does not have


def best_of_file(searched: SearchedDocument, limit: int, *, name_files: bool) -> FileFindings:
    """A document's best pages; none if it lacks the query's key words."""
    lacks = _named(searched.query, lacking_words(searched))
    if lacks_key_words(searched):
        return FileFindings(0, [], lacks=lacks)
    best, total = rank_pages([searched], limit)
    shown = hits.page_hits(best, name_files=name_files, first_room=thresholds.FILE_HIT_ROOM)
    return FileFindings(total, [_with_weakness(hit) for hit in shown], lacks=lacks)


def mentions_of_file(
    searched: SearchedDocument, limit: int | None, *, name_files: bool
) -> FileFindings:
    """The count of a document's mentions, and a hit for each of the first `limit`."""
    found = find_mentions(searched)
    mentions = outside_contents(searched, found)
    pages = len({searched.printed_page(mention.sentence).number for mention in mentions})
    hits.refuse_too_many_mentions(len(mentions), pages, limit)
    shown = hits.mention_hits(searched, mentions[:limit], name_files=name_files)
    return FileFindings(len(mentions), shown, pages, len(found) - len(mentions))


def lacks_of_unmatched(query: SearchQuery) -> str:
    """What a document surely lacks if none of its pages matches the query."""
    wording = query.wordings[0]
    if wording.phrases and not wording.quotes_inside_question:
        return " or ".join(f'"{phrase}"' for phrase in wording.phrases)
    return _named(query, sorted(wording.serials) or wording.subject_words)


def without_hit(name: str, claim: str, lacks: str) -> Entry:
    """The entry of a file of which `claim`, like "no hit", is true."""
    return file_entry("files_without", name, f"{claim} (lacks {lacks})" if lacks else claim)


def _named(query: SearchQuery, words: list[str]) -> str:
    """The words as they were typed. The longest say most, so they come first."""
    longest = sorted(words, key=len, reverse=True)
    return some(list(map(query.as_typed, longest)), thresholds.MOST_ABSENT_WORDS) if words else ""


def _with_weakness(hit: Entry) -> Entry:
    """The hit, whose text says so too if it is weak."""
    return replace(hit, text=hit.text.replace("\n", " (weak)\n", 1)) if "weak" in hit.data else hit
