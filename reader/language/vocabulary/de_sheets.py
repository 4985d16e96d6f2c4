"""German in tables."""

SURE_TOTALS = (
    "(?:zwischen|gesamt|end|seiten|tages|wochen|monats|jahres|rechnungs|netto|brutto|konto)-?"
    "(?:summe|total)|(?:zwischen|gesamt|end)(?:ergebnis|betrag)|rechnungsbetrag|gesamtkosten"
    "|insgesamt|gesamt|zusammen|summen?"
)
TOTALS = "ergebnis"
PART_TOTALS = "(?:zwischen|seiten)(?:summe|total)|(?:summe|total) seite"
BALANCES = (
    "(?:alter |neuer |aktueller )?(?:(?:anfangs|end|schluss|start|eroe?ffnungs|abschluss|tages"
    "|zwischen|konto|buch)?saldo|kontostand|kassen(?:be)?stand)(?: alt| neu)?|saldo-?vortrag"
    "|(?:kassen)?(?:anfangs|end|schluss)bestand|vortrag|saldoue?bertrag"
    "|ue?bertrag (?:(?:von|auf|aus|vom) )?(?:seite|blatt|vorjahr|vormonat|folgeseite)"
)
OPENINGS = r"anfang|\balt|eroe?ffnung|vortrag|vorjahr|vormonat"
CARRIES = "ue?bertrag|hertrag|bestand"
RESULTS = (
    "(?:netto|brutto|rest|zahl|auszahlungs)(?:betrag|lohn)?|zu zahlen(?:der betrag)?|differenz"
    "|(?:rein|brutto|jahres|betriebs|roh)?(?:gewinn|verlust|ergebnis|ue?berschuss)|umsatz|umsatze"
    "|durchschnitt|mittelwert|anzahl|deckungsbeitrag|restzahlung|vorjahr|veranderung"
)
NET_OR_GROSS = "netto|brutto"
TAXES = "mwst|ust|mehrwertsteuer|umsatzsteuer|steuer(?:satz|betrag|basis)"
ADJUSTMENTS = (
    "rabatt|skonto|nachlass|anzahlung|akonto(?:zahlung)?|bezahlt|vorauszahlung"
    "|abschlag(?:szahlung)?|versand(?:kosten)?|porto|fracht|rundung(?:sdifferenz)?|abzgl|abzuglich|zzgl|zuzuglich"
)
BREAKDOWNS = "davon|darunter|hiervon"
QUALIFIERS = "am|vom|zum|seite|inkl|exkl|ohne|mit|netto|brutto|mwst|ust|vorjahr|vormonat|vortag"
FIELDS = "^(?:mitarbeiter(?:in)?|abteilung|kunde|projekt|zeitraum|monat|jahr|konto|kostenstelle)$"
PAGE_MARKS = r"(?:seite|blatt) \d|fortsetzung"

DATE_NAMES = r"datum\b|^buchungstag$|^valuta$"
NUMBERING_NAMES = r"(?:\bziffer|nr|nummer)\.?$|^(?:artikel|konto)$"
PARTY_NAMES = "liefer|kunde|marke|empfanger"
TEXT_NAMES = "bezeichn|zweck"
AMOUNT_NAMES = "betrag|umsatz|preis|kosten|summe"
DURATION_NAMES = r"stunden|dauer\b|\b(?:std|pause|arbeitszeit|aufwand)\b"
CLOCK_NAMES = r"beginn|anfang|ende\b|\b(?:von|bis|kommen|gehen)\b"

SIDES = (
    "s/h d/k soll/haben belastung/gutschrift ausgabe/einnahme ausgaben/einnahmen ausgang/eingang"
)
SIDE_MARKS = "S/H"
TOTAL_STEMS = "samt ergebnis betrag zusammen saldo stand bertrag vortrag"

FRONT_MATTER = r"lies.?mich|notizen|inhalt|titel|deckblatt|impressum|hinweis|erlauter"
