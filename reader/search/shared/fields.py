"""The fields of the shared index, and queries on them."""

from collections.abc import Iterable, Sequence
from functools import cache

from tantivy import Occur, Query, Schema, SchemaBuilder

from reader.language import languages


@cache
def schema() -> Schema:
    builder = SchemaBuilder()
    for name in ("file", "content", "record", "holds"):
        builder.add_unsigned_field(name, indexed=True, fast=True)
    for name in ("path", "members", "notes", "draft", "document", "index_fields", "index_arrays"):
        builder.add_bytes_field(name, stored=True)
    for name in (*languages(), "seam"):  # they hold terms, which are stemmed already
        builder.add_text_field(name, tokenizer_name="whitespace")
    for name in ("titles", "numbers"):
        builder.add_text_field(name, tokenizer_name="whitespace", index_option="basic")
    builder.add_text_field("role", tokenizer_name="raw", index_option="basic")
    return builder.add_text_field("cells", tokenizer_name="cells").build()


def term(field: str, value: str | int) -> Query:
    return Query.term_query(schema(), field, value, "freq")


def any_term(field: str, values: Sequence[str] | Sequence[int]) -> Query:
    return Query.term_set_query(schema(), field, values)


def in_a_row(field: str, terms: Sequence[str], slop: int = 0) -> Query:
    """The query for terms that follow each other, with up to `slop` others between them."""
    if len(terms) == 1:
        return term(field, terms[0])
    return Query.phrase_query(schema(), field, list(terms), slop)


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def all_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def scoring(query: Query, score: float) -> Query:
    """The same query, which gives each match this score."""
    return Query.const_score_query(query, score)


def record_of(content: int) -> Query:
    return term("content", content).and_must_match(term("role", "record"))
