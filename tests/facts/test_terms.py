import random

import pytest

CONTRACTS = {
    "en": (
        """Anvil Works Ltd. (the "Tenant") and Brook Estates (hereinafter Landlord) are each a
“Party” and together referred to as the “Parties.” Mark it (e.g. "Urgent") and see the page
entitled "Help". The Landlord (the Owner) lets the rooms (see Schedule 1).

1. Definitions

1.1 “Business Day” or “BD” means a day on which banks are open.

1.2 "Affiliate" of a person means a body that it controls. Here, "control" means a majority.

1.3 Service Charge: the Tenant's share of the costs.

1.4 "Deposit" has the meaning given in Section 2.1.

1.5 Base Rent shall mean the yearly rent.

2. Money

2.1 The Tenant pays the Owner the Service Charge. Any delay shall constitute a "Default".

2.2 Note: a Default has a "cooling" period.
""",
        "Tenant, Landlord, Party, Parties, Owner, Business Day, BD, Affiliate, control, "
        "Service Charge, Deposit, Base Rent, Default",
    ),
    "fr": (
        """Entre Exemple SA (ci-après « le Bailleur ») et Fictive Sàrl, ci-après dénommée le
« Preneur », ainsi que la banque (ci-après la Caution), ci-après ensemble « les Parties ».
Le pli porte la mention « Confidentiel ». Le Preneur désigne une personne de contact.

# Article 1 – Définitions

« Jour Ouvré » désigne un jour où les banques sont ouvertes.

« Date d’Effet » : le premier jour du bail.

Charges Communes : les frais de l’immeuble.

« Garantie » a le sens qui lui est donné à l’article 2.

On entend par:

1) «données sensibles», toute information sur la santé;

# Article 2 – Objet

Le Bailleur loue les bureaux (les « Locaux ») et facture les Charges Communes. On entend par
« surface utile » la surface entre les murs.
""",
        "Bailleur, Preneur, Caution, Parties, Jour Ouvré, Date d’Effet, Charges Communes, "
        "Garantie, données sensibles, Locaux, surface utile",
    ),
    "de": (
        """Zwischen der Muster AG (nachfolgend „Mieterin“) und der Beispiel GmbH, im Folgenden
«Vermieterin» genannt, sowie der Bank (nachstehend Bürgin), gemeinsam die »Parteien« genannt.
Der Brief trägt den Vermerk „Vertraulich“ und wird von der Post (Schweiz) zugestellt.

# § 1 Begriffe

„Werktag“ bedeutet jeden Tag, an dem die Banken geöffnet sind.

„Nebenkosten“ sind die Kosten für Heizung und Wasser.

„Kaution“ hat die in § 2 festgelegte Bedeutung.

Mietbeginn: der Tag, an dem die Schlüssel übergeben werden.

# § 2 Miete

Die Miete kann ab Mietbeginn in Stufen vereinbart werden (Staffelmiete). Als Mangel gilt jede
Abweichung von dem Plan (Anhang 1).

Wohnraum im Sinne dieses Vertrags ist jeder Raum mit einem Fenster.
""",
        "Mieterin, Vermieterin, Bürgin, Parteien, Werktag, Nebenkosten, Kaution, Mietbeginn, "
        "Staffelmiete, Mangel, Wohnraum",
    ),
    "it": (
        """Tra Esempio SA (di seguito il “Locatore”) e Finta Srl, di seguito denominata
"Conduttore", con la banca (d’ora in poi Garante), congiuntamente le «Parti». La busta reca la
dicitura “Riservato” e non è aperta per nessun motivo.

# Art. 1 Definizioni

“Giorno Lavorativo” indica un giorno in cui le banche sono aperte.

“Canone”: la somma dovuta per ogni anno.

“Cauzione” ha il significato di cui all’art. 2.

# Art. 2 Oggetto

Il Locatore concede gli uffici (l’“Immobile”). Per “spese accessorie” si intendono le spese di
riscaldamento.
""",
        "Locatore, Conduttore, Garante, Parti, Giorno Lavorativo, Canone, Cauzione, Immobile, "
        "spese accessorie",
    ),
}


@pytest.mark.parametrize("language", CONTRACTS)
def test_terms_are_found_in_a_glossary_in_brackets_and_by_reference(sheet, markdown, language):
    text, terms = CONTRACTS[language]
    assert [row["term"] for row in sheet(markdown(text), "terms")] == terms.split(", ")


def test_a_row_has_the_whole_definition_and_counts_the_other_uses(sheet, pdf):
    file = pdf(
        '1. Definitions\n"Rent" means the sum of:\n(a) the base amount; and',
        '(b) the charges. It is due monthly.\n"Rent Day" means the first of a month.\n'
        "2. Payment\nThe Rent is paid on each Rent Day. Rents in arrear bear interest, like rent.",
    )
    rent, day = sheet(file, "terms")
    assert list(rent) == ["_row", "term", "page", "section", "definition", "uses"]
    assert rent["definition"] == (
        '"Rent" means the sum of: (a) the base amount; and (b) the charges. It is due monthly.'
    )
    assert day["definition"] == '"Rent Day" means the first of a month.'
    assert [(row["page"], row["uses"]) for row in (rent, day)] == [(1, 2), (2, 1)]


def test_the_titles_of_cited_clauses_are_no_terms(sheet, markdown):
    cited = ", ".join(f'Clause {n} ("Title {n}")' for n in range(1, 6))
    rows = sheet(markdown(f'The goods (the "Goods") are subject to {cited}.'), "terms")
    assert [row["term"] for row in rows] == ["Goods"]


def test_random_scraps_give_only_terms_that_stand_in_the_text(sheet, markdown):
    chance = random.Random(4)
    scraps = " ".join(text for text, _ in CONTRACTS.values()).split()
    text = "".join(chance.choice(scraps) + chance.choice("    \n\t") for _ in range(8000))
    rows, flat = sheet(markdown(text), "terms"), " ".join(text.split())
    assert len(rows) > 10
    assert [row["term"] for row in rows if row["term"] not in flat] == []


@pytest.mark.parametrize(
    ("entries", "terms"),
    [
        ("Fee(s): the sums due.\n\nSite: the yard.", ["Fee", "Site"]),
        ("| Term | Meaning |\n|---|---|\n| Fee | The sum. |\n| Site | A yard. |", ["Fee", "Site"]),
        ('— „Abruf": eine Bestellung.\n\n— „Ware": die Rohre.', ["Abruf", "Ware"]),
        ("1.1 Goods. Pears and plums.\n\n1.2 Headings. They do not count.", ["Goods"]),
        ("Goods all pears and plums.\n\nUnless the parties agree, none is ripe.", ["Goods"]),
        ("Note: the singular includes the plural.", []),
    ],
)
def test_a_glossary_gives_its_entries_used_or_not_and_no_remark(sheet, markdown, entries, terms):
    text = f"# 1. Definitions\n\n{entries}\n\n# 2. Sale\n\nUnless it rains, we send the Goods."
    assert [row["term"] for row in sheet(markdown(text), "terms")] == terms


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Exemple SA, ci-après dénommée le bailleur, loue. Il paie le bailleur.", ["bailleur"]),
        ("Une somme, ci-après dénommée le Dépôt de Garantie. Elle reste.", ["Dépôt de Garantie"]),
        ("On entend par Force Majeure tout événement irrésistible.", ["Force Majeure"]),
        ("Finta Srl, di seguito “Cliente” o anche “Parte”, paga.", ["Cliente", "Parte"]),
        ("Per Lavori Extra si intendono le opere nuove.", ["Lavori Extra"]),
        ("Zwischen der Muster AG\n- „Lieferant“ -\nund der Bank", ["Lieferant"]),
        ("Mit ‚Plan‘ ist die Zeichnung gemeint.", ["Plan"]),
        ("1.2 ”Content” means the articles.", ["Content"]),
    ],
)
def test_a_name_is_found_however_it_is_quoted(sheet, markdown, text, terms):
    assert [row["term"] for row in sheet(markdown(text), "terms")] == terms


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Die A AG und die B AG, einzeln eine „Partei“ und gemeinsam die „Parteien“.", 2),
        ("A SA et B SA, individuellement une « Partie » et ensemble les « Parties ».", 2),
        ("Unter Umständen ist die Frist zu verlängern.", 0),
        ("Sie tragen gemeinsam die Kosten, zusammen die Hälfte.", 0),
        ('The words "include" and "including" are without limitation.', 0),
        ('The term "goods" is all that is sold. The buyer takes the goods.', 1),
    ],
)
def test_parties_named_together_are_terms_but_no_rule_of_reading(sheet, markdown, text, terms):
    assert len(sheet(markdown(text), "terms")) == terms


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Als «Höhere Gewalt» gelten Ereignisse, die keine der Parteien will.", "Höhere Gewalt"),
        ("Unter Pikettdienst ist die Bereitschaft in der Nacht zu verstehen.", "Pikettdienst"),
        ("Con il termine «Personale» si indicano i dipendenti della ditta.", "Personale"),
    ],
)
def test_a_term_may_stand_between_its_lead_and_its_verb(sheet, markdown, text, term):
    assert [row["term"] for row in sheet(markdown(text), "terms")] == [term]
