import pypdfium2
import pytest

from benchmarks.contradictions import BUDGET, full_reading, missed, review
from fixtures.lease import write_lease
from fixtures.session import over_stdio


def test_the_five_contradictions_show_for_a_twentieth_of_the_tokens(
    samples, sample_state, lease_answers
):
    with over_stdio(samples, "--state-dir", sample_state) as session:
        findings = review(session, "bail.pdf")
        whole = full_reading(session, "bail.pdf")
    assert len(lease_answers.contradictions) == 5
    assert missed(findings, lease_answers) == []
    assert len(findings["dangling"].places) == 1
    assert sum(finding.tokens for finding in findings.values()) < BUDGET * whole


def test_a_consistent_lease_shows_one_value_a_topic_and_no_dangling_link(root, client):
    write_lease(root, pages=40, contradictions=False)
    counts = [len(finding.places) for finding in review(client, "bail.pdf").values()]
    assert counts == [1, 1, 1, 1, 0]


@pytest.mark.parametrize(("pages", "seed"), [(10, 1), (17, 2), (53, 3)])
def test_the_lease_has_the_pages_and_the_answers_that_it_claims(root, pages, seed):
    lease = write_lease(root, pages, seed)
    with pypdfium2.PdfDocument(lease.path) as pdf:
        texts = [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]
    assert len(texts) == pages
    assert [n for n, text in enumerate(texts, 1) if lease.period in text] == [lease.page]
    assert f"Article {lease.article} – Résiliation" in texts[lease.page - 1]
    for planted in lease.contradictions:
        for page, value in zip(planted.pages, planted.values, strict=True):
            assert value in texts[page - 1]
