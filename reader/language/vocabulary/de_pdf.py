"""German words of tables in documents."""

CAPTIONS = r"tabelle|abbildung|abb\.|grafik"
CARRIED = (
    r"(?:saldo ?)?(?:ubertrag|uebertrag|vortrag)(?: saldo)?(?: (?:von|auf|nach))?"
    r"(?: (?:seite|blatt|vorseite|folgeseite))?|seiten(?:total|summe|ubertrag)|zwischensaldo"
)
CONTINUED = r"\bfortsetzung\b|\bforts\."
CLOSING = r"\b(?:schlusssaldo|endsaldo|neuer (?:saldo|kontostand)|gesamtsumme)\b"
PAGE_NUMBERS = r"\b(?:seite|blatt) ?\d+(?: ?(?:/|von) ?\d+)?"
UNITS = (
    r"\bin (?:tausend|tsd|millionen|mio|milliarden|mrd|1[.' ]?000)\b"
    r"|\b(?:mio|mrd|tsd)\.? (?:chf|eur|€|fr)|\bt€"
)
