import pytest

from reader.language.quotes import locate


@pytest.mark.parametrize(
    ("text", "quote", "stands"),
    [
        ("Write to bills@anvilworks.ch", "bills@anvil-works.ch", False),
        ("See www.anvil-works.ch", "www.anvilworks.ch", False),
        ("Write to bills@anvil-\nworks.ch", "bills@anvil-works.ch", True),
        ("Write to a@b.ch by e-mail", "a@b.ch by email", True),
    ],
)
def test_a_hyphen_counts_in_an_address_and_nowhere_else(text, quote, stands):
    assert bool(locate(text, quote)) == stands
