"""French words of tables in documents."""

CAPTIONS = "tableau|graphique"
CARRIED = (
    r"(?:(?:solde|total|sous total|montant) )?(?:a reporter|reporte|report)(?: (?:du|de) solde)?"
    r"(?: (?:de |a )?(?:la )?page(?: precedente| suivante)?)?|(?:sous )?total (?:de la )?page"
)
CONTINUED = r"\(suite\)|\bsuite\W*$|\bsuite (?:[aà] la |en )?page"
CLOSING = r"\b(?:nouveau solde|solde (?:final|de cloture|au))\b"
PAGE_NUMBERS = r"\b(?:page|feuille) ?\d+ ?(?:sur|de) ?\d+"
UNITS = r"\ben (?:milliers|millions|milliards)\b|\b[km]€|\ben (?:k|m|mio\.? ?)(?:chf|€|eur)"
