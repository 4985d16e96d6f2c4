"""German words for search."""

ASKS = {
    "duration": r"\w*frist(?:en)?|\w*dauer|\w*laufzeit|wie lange?"
    "|wie ?viele (?:tage|wochen|monate|jahre)",
    "amount": r"wie (?:hoch|viel|teuer)|wieviel|\w*betrag|\w*preis|hohe de[rs]",
    "place": "anwendbares? recht|rechtswahl|gerichtsstand|welche[sm] (?:recht|gericht|land)",
}
ASKING = "wie (?:lange?|hoch|teuer)"
COMPOUNDS = True  # and its umlauts may be typed as two letters
FIGURE_WORDS = {
    "duration": "Stunde Tag Werktag Arbeitstag Kalendertag Woche Monat Jahr",
    "amount": "chf eur usd fr Franken Euro Prozent Million",
    "place": """Schweiz schweizerisch Schweizer deutsch Deutschland österreichisch Liechtenstein
        französisch italienisch englisch Kanton Zürich Bern Basel Luzern Gallen Genf Berlin München
        Hamburg Frankfurt Wien""",
}

GLOSSARY = """
    lease: Mietvertrag, Mietverhältnis
    landlord: Vermieter, Vermieterin
    tenant: Mieter, Mieterin
    rent: Miete, Mietzins
    premises: Mietsache, Mietobjekt, Mieträume
    dwelling: Wohnung, Wohnraum
    deposit: Kaution, Mietsicherheit, Sicherheitsleistung, Mietzinsdepot
    service charges: Nebenkosten, Betriebskosten
    sublease: Untermiete, untervermieten, Gebrauchsüberlassung
    rent increase: Mieterhöhung, Mietzinserhöhung, Indexierung
    repair: Reparatur, Unterhalt, Instandhaltung, Ausbesserung
    alteration: Umbau, Renovation, Renovierung, Modernisierung
    handover: Rückgabe, Übergabeprotokoll, Auszug
    wear: Abnutzung
    eviction: Räumung, Ausweisung
    pet: Haustier, Tierhaltung, Hund
    parking: Parkplatz, Stellplatz, Abstellplatz
    heating: Heizung
    key: Schlüssel

    employer: Arbeitgeber, Arbeitgeberin, Chef
    employee: Arbeitnehmer, Arbeitnehmerin, Mitarbeiter, Angestellte
    salary: Lohn, Gehalt, Vergütung, Salär, Arbeitsentgelt
    bonus: Gratifikation, Bonus, Sondervergütung
    holiday: Ferien, Urlaub
    overtime: Überstunden, Überzeit, Mehrarbeit
    working time: Arbeitszeit
    probation: Probezeit
    dismissal: Entlassung, entlassen, Kündigung des Arbeitsverhältnisses
    resignation: Eigenkündigung, Austritt
    sickness: Krankheit, krank, Arbeitsunfähigkeit
    maternity: Mutterschaft, Schwangerschaft, schwanger
    pension: Rente, Pensionskasse, Vorsorge, Pensionierung
    severance: Abfindung, Abgangsentschädigung
    expenses: Spesen, Auslagen, Aufwendungen
    reference: Arbeitszeugnis, Zeugnis
    remote work: Homeoffice, Telearbeit
    competition: Konkurrenzverbot, Wettbewerbsverbot
    solicitation: Abwerbeverbot, abwerben

    seller: Verkäufer, Lieferant
    buyer: Käufer, Erwerber, Besteller
    price: Preis
    payment: Zahlung, zahlen, bezahlen, entrichten
    invoice: Rechnung, Faktura
    delivery: Lieferung, liefern
    order: Bestellung
    discount: Rabatt, Skonto, Preisnachlass
    late payment: Verzug, Verzugszins, Zahlungsrückstand
    reminder: Mahnung
    warranty: Gewährleistung, Garantie
    defect: Mangel, Fehler, defekt, kaputt
    refund: Rückerstattung, Erstattung, zurückzahlen, Geld zurück
    withdrawal: Widerruf, Rücktritt
    title: Eigentumsvorbehalt
    vat: MWST, Mehrwertsteuer, Umsatzsteuer
    tax: Steuer
    loan: Darlehen, Kredit
    surety: Bürge, Bürgschaft
    pre-emption: Vorkaufsrecht

    notice: Kündigungsfrist
    termination: Kündigung, Beendigung, Auflösung
    without cause: ohne Angabe von Gründen, jederzeit
    good cause: wichtiger Grund, fristlos, ausserordentliche Kündigung
    duration: Dauer, Laufzeit
    expiry: Ablauf, endet
    start: Inkrafttreten, Vertragsbeginn, Mietbeginn
    renewal: Verlängerung, Erneuerung, Erstreckung
    deadline: Frist
    breach: Vertragsverletzung, Pflichtverletzung, Nichterfüllung
    liability: Haftung, haften, verantwortlich
    liability cap: Haftungsbeschränkung, Haftungsbegrenzung
    damages: Schadenersatz, Schadensersatz, Entschädigung
    indemnity: Freistellung, schadlos halten
    penalty: Konventionalstrafe, Vertragsstrafe
    insurance: Versicherung
    force majeure: höhere Gewalt
    confidentiality: Vertraulichkeit, Geheimhaltung, Verschwiegenheit, Schweigepflicht
    personal data: Personendaten, personenbezogene Daten, Datenschutz
    intellectual property: geistiges Eigentum, Immaterialgüterrechte, Schutzrechte
    licence: Lizenz, Nutzungsrecht
    assignment: Abtretung, Übertragung
    subcontracting: Subunternehmer, Unterauftrag
    consent: Zustimmung, Einwilligung, Erlaubnis, Genehmigung
    amendment: Nachtrag, Vertragsänderung
    audit: Audit, Einsichtsrecht
    governing law: anwendbares Recht, Rechtswahl, untersteht dem Recht, unterliegt dem Recht
    venue: Gerichtsstand, zuständiges Gericht
    dispute: Streitigkeit, Rechtsstreit
    arbitration: Schiedsgericht, Schiedsverfahren
    limitation: Verjährung
    insolvency: Konkurs, Insolvenz, Zahlungsunfähigkeit
    writing: schriftlich, Schriftform
    registered letter: Einschreiben, eingeschriebener Brief

    balance sheet: Bilanz, Konzernbilanz
    income statement: Erfolgsrechnung, Konzernerfolgsrechnung, Gewinn- und Verlustrechnung, GuV
    cash flow statement: Geldflussrechnung, Mittelflussrechnung, Kapitalflussrechnung
    revenue: Umsatz, Umsatzerlöse, Nettoerlös
    cost of sales: Warenaufwand, Materialaufwand, Herstellungskosten, Umsatzkosten
    gross profit: Bruttogewinn, Rohertrag
    overheads: Verwaltungsaufwand, Gemeinkosten
    research: Forschung und Entwicklung
    operating profit: Betriebsergebnis, Betriebsgewinn, EBIT
    net profit: Jahresgewinn, Reingewinn, Jahresüberschuss, Jahresergebnis, Konzernergebnis
    interest expense: Finanzaufwand, Zinsaufwand
    income tax: Ertragssteuern, Gewinnsteuer, direkte Steuern
    earnings per share: Ergebnis je Aktie, Gewinn pro Aktie
    cash: flüssige Mittel, Zahlungsmittel
    receivables: Forderungen aus Lieferungen, Debitoren
    inventory: Vorräte, Lagerbestand
    current assets: Umlaufvermögen
    fixed assets: Sachanlagen, Anlagevermögen
    goodwill: Goodwill, Firmenwert
    total assets: Bilanzsumme, Total Aktiven
    payables: Verbindlichkeiten aus Lieferungen, Kreditoren
    current liabilities: kurzfristiges Fremdkapital, kurzfristige Verbindlichkeiten
    debt: langfristiges Fremdkapital, Finanzverbindlichkeiten
    provisions: Rückstellungen
    equity: Eigenkapital
    retained earnings: Gewinnvortrag, Gewinnreserven
    working capital: Nettoumlaufvermögen
    depreciation: Abschreibungen
    capital expenditure: Investitionen
    operating cash flow: Geldfluss aus Geschäftstätigkeit, operativer Cashflow
    investing cash flow: Investitionstätigkeit
    financing cash flow: Finanzierungstätigkeit
    dividend: Dividende, Ausschüttung
    buyback: Aktienrückkauf
    auditor: Revisionsstelle, Abschlussprüfer, Wirtschaftsprüfer
    financial year: Geschäftsjahr
"""
