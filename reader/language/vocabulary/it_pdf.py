"""Italian words of tables in documents."""

CAPTIONS = "tabella|tavola|figura|grafico"
CARRIED = (
    r"(?:(?:saldo|totale) )?(?:riporto|(?:a|da) riportare|riportato)(?: saldo)?"
    r"(?: (?:da |a )?pagina(?: precedente| successiva)?)?|totale (?:di |della )?pagina"
)
CONTINUED = r"\(segue\)|\b(?:segue|continua)\W*$"
CLOSING = r"\bsaldo (?:finale|di chiusura)\b|^totale\b"
PAGE_NUMBERS = r"\b(?:pagina|pag\.|foglio) ?\d+(?: ?(?:/|di) ?\d+)?"
UNITS = r"\bin (?:migliaia|milioni|miliardi)\b"
