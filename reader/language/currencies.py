"""Currencies by their codes, signs and names."""

import re
from functools import lru_cache

from reader.language import patterns

CODES = (
    "CHF|EUR|USD|GBP|JPY|CNY|CAD|AUD|NZD|HKD|SGD|SEK|NOK|DKK|PLN|CZK|HUF|INR|BRL|MXN|ZAR|KRW|ILS"
    "|AED|TWD|XOF|XAF"
)
# The particular comes before the general.
SIGNS = {
    "CAD": r"(?:C|CA|CDN|Cdn)\$",
    "AUD": r"AU?\$",
    "NZD": r"NZ\$",
    "HKD": r"HK\$",
    "SGD": r"S\$",
    "TWD": r"NT\$",
    "BRL": r"R\$",
    "USD": r"(?:USD?|U\.S\.) ?\$|\$(?: ?US\b)?",
    "EUR": "€",
    "GBP": "£",
    "JPY": "¥",
    "INR": "₹",
    "CNY": "RMB",
    "CHF": r"(?:[Ss]?[Ff]rs?|SFR)(?:\.|\b)",
}
NAMES = patterns("CURRENCIES")
# Beside a figure in a cell, where letter case tells a currency from an article's code.
CURRENCY = (
    rf"(?:{CODES}|(?i:s?frs?\.?|euros?)|kr\.?|zł|Kč|Rs\.?|D[Hh]s?|FCFA|TL"
    rf"|{'|'.join(sign for code, sign in SIGNS.items() if code != 'CHF')})"
)


@lru_cache(maxsize=256)
def currency_code(written: str) -> str:
    """The ISO code, or the text itself if it is no sign or name of a currency."""
    known = (*SIGNS.items(), *NAMES.items())
    return next((code for code, form in known if re.fullmatch(form, written, re.I)), written)
