"""French in tables."""

SURE_TOTALS = (
    r"s(?:ous|s)[-/ ]?tota(?:l|ux)|totaux|total (?:general|a payer|des (?:mouvements|operations))"
    r"|(?:total|montant) (?:h\.?t|t\.?t\.?c)\.?|montant total"
)
TOTALS = "somme|ensemble|cumul"
CATEGORY_TOTALS = "^ensemble"
PART_TOTALS = "s(?:ous|s)[-/ ]?total|total (?:de la )?page"
BALANCES = (
    "(?:ancien |nouveau )?solde(?: (?:initial|final|reporte|a reporter|d'ouverture|de cloture"
    "|precedent|anterieur|a nouveau|comptable|crediteur|debiteur|de depart|en caisse"
    "|(?:de |en )?(?:debut|fin)(?: de [a-z]+)?))?|(?:total )?a reporter"
    "|(?:reports? )?a[- ]nouveaux?|report (?:de |du )?(?:la )?(?:page|solde|mois)"
)
OPENINGS = "ancien|ouverture|precedent|anterieur|a nouveau|debut|depart|reporte$"
CARRIES = "reports?"
RESULTS = (
    "(?:net|reste|solde|montant) (?:a payer|du|a regler)|a payer|reste|brut|benefice|perte|excedent"
    "|resultat(?: net)?|marge(?: brute)?|ecart|moyenne|mouvements|variation"
    "|nombre d[e']|annee precedente"
)
NET_OR_GROSS = "brut"
TAXES = r"t\.?v\.?a|tps|tvq|base (?:ht|tva|imposable)|taux"
ADJUSTMENTS = (
    "remise|rabais|escompte|acomptes?|arrhes|avance|deja|(?:frais de )?(?:port|livraison)|arrondi"
    "|retenue"
)
BREAKDOWNS = "dont"
QUALIFIERS = "au|du|en|le|ht|ttc|tva|hors|taxes?|precedente?|suivante?"
FIELDS = "^(?:nom|collaborateur|collaboratrice|employee?|service|projet|periode|mois|annee|compte)$"
PAGE_MARKS = r"\(suite\)|\bsuite$"

NUMBERING_NAMES = r"\b(?:n°|numero)\.?$|^compte$|^(?:n°|numero) "
PARTY_NAMES = r"fourniss|societe|entreprise|marque|tiers|enseigne|beneficiaire|\bnom|depart"
TEXT_NAMES = "libell|design|objet"
AMOUNT_NAMES = "montant|prix|cout|somme"
DURATION_NAMES = r"\b(?:heures|duree|temps)\b"
CLOCK_NAMES = r"\b(?:debut|fin|arrivee|depart|ouverture)\b"

SIDES = "depense/recette depenses/recettes sortie/entree sorties/entrees"
TOTAL_STEMS = "som ensemble sold report cumul nouveau"

FRONT_MATTER = r"lisez|notice|sommaire|metadonn"
