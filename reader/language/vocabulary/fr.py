"""French."""

NAME = "French"
TESSERACT = "fra"
COMMON = "le les des du et est une que pour dans par au aux sur ou ne pas ce de la à être"
STOP_WORDS = """
    a afin ai ainsi alors apres au aux avant avec avoir c ca ce ceci cela celle celles celui ces cet
    cette ceux chez combien comme comment d dans de des doit doivent dois donc dont du elle elles en
    entre est et etaient etait ete etre eux faut il ils j je l la laquelle le lequel les lesquelles
    lesquels leur leurs lors lorsqu lorsque lui m ma mais me mes moi mon n ne ni nos notre nous on
    ont ou par pas peut peuvent peux pour pourquoi puis qu quand que quel quelle quelles quels qui
    quoi s sa se selon sera seront ses si soit son sont suis sur t te tous tout toute toutes tu un
    une vos votre vous y
"""
LIKE_FOREIGN = "but ci er lui mit sein"
FRAMING = """
    contient contrat dit disposition mentionne prevoit prevu prevue rapport
"""
ABBREVIATIONS = "al|let|ch|chap|s?frs?|env|resp|mm"
# The stemmer tells these endings by their accents.
ACCENTED_ENDINGS = "ée ées ité ités ière ières ièrement cié ciés fié fiés lié liés"

MONTHS = """janvier janv, février fév févr, mars, avril avr, mai, juin, juillet juil juill, août,
    septembre, octobre, novembre, décembre déc"""
WEEKDAYS = "lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche"
DAY_ENDINGS = "er|ᵉʳ"
TIME_UNITS = {
    "day": "jours?|journées?",
    "week": "semaines?",
    "month": "mois",
    "quarter": "trimestres?",
    "year": "ans?|ann[ée]es?",
}
TRUTHS = "vrai faux oui non"

_SMALL = """zero,un,deux,trois,quatre,cinq,six,sept,huit,neuf,dix,onze,douze,treize,quatorze,quinze,
seize,dix sept,dix huit,dix neuf""".replace("\n", "").split(",")
_TENS = "vingt trente quarante cinquante soixante septante huitante nonante"
NUMBERS = {word: n for n, word in enumerate(_SMALL)} | {"une": 1, "soixante et onze": 71}
NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)} | {"octante": 80}
NUMBERS |= {f"soixante {word}": n for n, word in enumerate(_SMALL[10:], 70)}
NUMBERS |= {f"quatre vingt {word}": n for n, word in enumerate(_SMALL[10:], 90)}
NUMBERS |= {"quatre vingt": 80, "quatre vingts": 80, "cent": 100, "cents": 100, "mille": 1000}
NUMBERS |= {"mil": 1000, "million": 10**6, "millions": 10**6, "milliard": 10**9, "milliards": 10**9}
AND, POINT, HALF = "et", "virgule", "demi demie"
BEFORE_HALF = "une?"
ORDINALS = (
    "premier deuxieme troisieme quatrieme cinquieme sixieme septieme huitieme neuvieme dixieme",
    "premiere seconde",
)
ORDINAL_ENDINGS = {"premiere?": "un", "seconde?": "deux", "uieme": "", "vieme": "f", "ieme": "|e"}
ORDINAL_MARKS = " ?(?:i?[èe]me|[èe]?re)|er?|è|ᵉʳ?"
SPELLED_DAYS = {"premier": 1}
SCALES = {3: "mille", 9: "milliards?"}
PERCENT = r"pour[\s-]?cents?"
CURRENCIES = {
    "CAD": r"dollars?\scanadiens?",
    "GBP": r"livres?\ssterling",
    "CHF": r"francs?(?:\ssuisses?)?",
}

DIVISIONS = {
    "Article": ("article", "articles?"),
    "Chiffre": ("article", r"chiffres?|ch\."),
    "Sous-section": ("subsection", "sous-sections?"),
    "Paragraphe": ("point", "paragraphes?"),
    "Livre": ("book", "livres?"),
    "Partie": ("part", "parties?"),
    "Titre": ("title", "titres?"),
    "Chapitre": ("chapter", "chapitres?"),
    "Avenant": ("amendment", "avenants?"),
    "Annexe": ("annex", "annexes?"),
    "Appendice": ("annex", "appendices?"),
}
ORDINAL_DIVISIONS = "partie"  # may follow their number: "Première partie"
NUMBERED = r"paragraphes?|al\.|alinéa|n°"
BEFORE_DIVISION_NUMBER, FIRST_DIVISION = "n[°º]", "premier|1er"

# == Headings and broken words

STATEMENT_TITLES = "(?:bilan|compte de résultat|tableau des flux de trésorerie)(?: consolidés?)?"
TITLE_CONTINUED = r"\(suite"
BEFORE_HYPHEN = (
    "sous|ci|celui|celle|ceux|peut|demi|semi|vice|après|avant"
    "|dix|vingt|trente|quarante|cinquante|soixante|quatre"
)
AFTER_HYPHEN = "mêmes?|dessus|dessous"
AFTER_OPEN_HYPHEN = "et ou"

# == Tables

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

DATE_NAMES = "^(?:ecrituredate|piecedate|validdate|datelet)$"  # in a FEC ledger
NUMBERING_NAMES = r"\b(?:n°|numero)\.?$|^compte$|^(?:n°|numero) "
BIRTH_NAMES = r"naiss|\bne(?:e|\(e\))?(?: le)?$|\bddn\b"
JOURNAL_NAMES = "^code journal$|^jo?u?r?nl$|^ecriturenum$"
CARD_NAMES = "carte"
FOREIGN_NAMES = "etranger"
FEE_NAMES = r"\bfrais\b"
PARTY_NAMES = r"fourniss|societe|entreprise|marque|tiers|enseigne|beneficiaire|\bnom|depart"
KEY_NAMES = r"\b(?:npa|annee|mois|semaine|taux|compte|produit)\b"
ACCOUNT_LABELS = "(?:numero de |no de )?compte(?: no| numero)?"
AMOUNT_NAMES = "montant|prix|cout|somme"
PRICE_NAMES = "prix"
DURATION_NAMES = r"\b(?:heures|duree|temps)\b"
CLOCK_NAMES = r"\b(?:debut|fin|arrivee|depart|ouverture)\b"

SIDES = "depense/recette depenses/recettes sortie/entree sorties/entrees"
INCOME = r"\b(?:recettes|produits|revenus|entrees)(?: d.exploitation)?$"
EXPENSES = r"\b(?:depenses|charges|sorties)(?: d.exploitation)?$"
IN_CURRENCY = "en"

SHEET_CAPTIONS = "tableau"
FOOTNOTE_OPENERS = "remarques?|champ|lecture|légende?|renseignements?"
ANY_FIGURE = "chiffre|nombre"
NEGATIVE = "négati"
BEFORE_TIME = "à"

FRONT_MATTER = r"lisez|notice|sommaire|metadonn"

# == Tables in documents

CAPTIONS = "tableau|graphique"
CARRIED = (
    r"(?:(?:solde|total|sous total|montant) )?(?:a reporter|reporte|report)(?: (?:du|de) solde)?"
    r"(?: (?:de |a )?(?:la )?page(?: precedente| suivante)?)?|(?:sous )?total (?:de la )?page"
)
CONTINUED = r"\(suite\)|\bsuite\W*$|\bsuite (?:[aà] la |en )?page"
CLOSING = r"\b(?:nouveau solde|solde (?:final|de cloture|au))\b"
PAGE_NUMBERS = r"\b(?:page|feuille) ?\d+ ?(?:sur|de) ?\d+"
UNITS = r"\ben (?:milliers|millions|milliards)\b|\b[km]€|\ben (?:k|m|mio\.? ?)(?:chf|€|eur)"

# == Numbers as Word spells them before a paragraph

SPELLED_COUNTS = """un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze
    quinze seize dix-sept dix-huit dix-neuf vingt"""
SPELLED_RANKS = """premier deuxième troisième quatrième cinquième sixième septième huitième neuvième
    dixième onzième douzième treizième quatorzième quinzième seizième dix-septième dix-huitième
    dix-neuvième vingtième"""
RANK_ENDINGS = {"=1": "er", "": "e"}

# == Clauses, terms and periods in contracts and laws

LISTING = "et|ou"
UP_TO = "à"
ITEM_WORDS = r"al\.|alinéas?|let\.|lettres?|ch\.|paragraphes?"
HEREIN = r"ci-dessus|ci-dessous|ci-après|du\sprésent"
LEADS_IN = "à|au|aux|du|des?|les?|la|et|ou|dans|selon|voir|en"
COUNTS = "francs"
REPEALED = "abrog[ée]|supprim[ée]|caduc|sans objet"
PAGE, OUT_OF = r"page", "sur|de"

ARTICLES = "les|le|la|l'|une?|des"
DEFINITIONS = "définitions?|interprétation|terminologie|glossaire|lexique"
MEANS = "s'entend(?:ent)?|(?:a|ont|aura|auront) (?:le sens|la signification)"
STANDS_FOR = (
    "désigne(?:nt|ra|ront)?|signifie(?:nt|ra)?|vise(?:nt)?|recouvre(?:nt)?|comprend|comprennent"
    "|se réfère|fait référence"
    "|(?:est|sont) définie?s?|(?:il faut entendre|on entend)"
)
COUNTS_AS = "(?:est|sont) (?:réputée?s?(?: être)?|considérée?s? comme)|constituen?t?"
DEEMED = "Par", "on entend|il faut entendre"
IS = "est|sont"
SEE = "(?:a|ont|aura|auront) (?:le sens|la signification)|(?:est|sont) définie?s? (?:à|au|dans|en)"
PREAMBLE = "préambule"
CALLED = (
    r"(?:ci-après|ci-dessous|ci-dessus)(?: \w+ment| ensemble)?"
    r"(?: (?:dénomm|désign|appel|nomm)[ée()s]+(?: \w+ment| ensemble)?"
    r"(?: par| comme| sous le terme)?)?"
    r"|(?:dénomm|désign)[ée()s]+(?: ci-après| \w+ment| ensemble)+(?: par| comme)?"
    r"|(?:ensemble|collectivement|individuellement)(?=,? (?:les|la|une) \Z)"  # before a quote
    "|collectivement|individuellement|séparément"
)
ANY, NAMED = "toute?s?|tous|chaque", "(?:dénomm|appel)[ée()s]+"
BY_WHICH = "les? termes?|l'expression"
UNDERSTOOD_BY = "(?:on entend|il faut entendre|il est entendu) par"
ALSO, MEANING = "encore|aussi", "signification|sens"
QUOTING = r"p\. ?ex\.|exemple|notamment|voir|cf\.|intitulée?|mention|dite?s?|rubrique|tels? que"
OPTIONAL_PLURAL = r"\((?i:[xe])\)"
INFLECTIONS = "s|x"
TERM_JOINS = "de|du|des|d'|à|au|la|et|en"
INDEXED_AT = "Article"

BUSINESS_DAYS = "ouvrables?|ouvrés?"
COUNTED_FROM = (
    "(?: (?:consécuti[fv]e?s|pleine?s|enti(?:er|ère)s|révolue?s|courant"
    "|au (?:moins|plus(?: tard)?)))?"
    ",? (?P<fr>fin de mois|date de facture|après|dès|"
    "depuis|à (?:compter|partir|dater)|(?:qui )?sui(?:vant|vent|t)|avant"
    "|(?:qui )?précéd(?:ant|ent)|qui précède(?:nt)?)"
)
WITHIN = "dans les?", "de|du"
NEXT_CLAUSE = "et|mais|sauf|si|pour|faute|à défaut|sous peine|moyennant|est|sont|doit|peut"
NEGATIONS = "ne|n|pas", "pas|jamais"

CONSOLIDATED = "consolidee?s?"
AS_OF = "au|de l exercice"
SUBSIDIARY = (
    "annexe aux comptes|notes? (?:annexes|aux|relatives)|titre final"
    "|dispositions? (?:transitoire|finale)s?"
)
REDACTED = "caviardé"

# == Figures in running text

INSIDE_NUMBERS = "vingts"
IN_SCALES = "en (?:milliers|millions|milliards)"
SCALE_PREFIXES = {"Md": 9, "Mds": 9}
AFTER_PERCENT = "de|du"
MILLIONS_OF = r"d'|de\s"
BEFORE_TIME_UNITS = "(?:derni|premi)(?:ers|ères)|prochaine?s|autres"
AFTER_TIME_UNITS = "ouvr(?:able|é)s?|civile?s?|calendaires?|francs"
AND_A_HALF = "et demie?"
RANGE_TO, OR, BETWEEN = "à", "ou", "entre"
TIME_PLURALS, TIME_HOMONYMS, SINGULAR_HOMONYM = "s", "(?i:ans?)", "an"
OF_ANY_MONTH = "de chaque mois"
SURE_TIME_PLURALS = "jours|journées|semaines|ans|années"
CURRENCY_ADJECTIVES = "franc"
FROM_DAY, TO_DAY = "du", "au"
ONE_OR_A = "une?"
BEFORE_A_COUNT = (
    "(?:délai|préavis|durée|période|plus|moins|retard|prolongée?) d'|dans|sous|moins|pendant|après"
)
AFTER_A_COUNT = r"(?:ouvrable\s)?(?:avant|après|à l'avance)"
MOMENT_OF = r"(?:fin|début|cours|milieu|jour)\sd'"

# == Whose clause a mention names

CITING = "voir la au du"
INSIDE = r"de\sl'|du|des"
LAWS = "lois?|règlements?|ordonnances?|décrets?|arrêtés?|traités?|charte|normes?"
DEEDS = "contrat|bail|accord"
SAID = "cette|ladite|même"
WHICH_DEED = "de|d'|du|entre"
OF_THE = r"du|des|de\s(?:la\s|l')?"
OF_OR_TO, THIS = r"du|des|de\sla|de|au", r"présente?s?|ce\s+(?:contrat|bail)"
OF_THIS = "ci-"
THIS_AMENDMENT = r"présent\savenant"
OTHER_DEEDS = "statuts"
AFTER_A_MENTION = r"\sss\b\.?|\set\ssuivants|,\s\w+\salinéa"
CODE_ARTICLE = r"[LRD]\.?\s?\d{3}"
PARAGRAPH_WORDS = r"al\."
REPEATED_ARTICLE = r"(?:(?:à|de)\s)?l'|(?:à|de)\s"
LAW_BEFORE = "CO|CC|[Ss]on|[Ss]es"
LAW_AFTER = r"Cst\b|C\.\s?(?:civ|com)|dudit|précité"
CAPITAL_ARTICLES = "L[ae]s?|L'"

# == Search

ASKS = {
    "duration": "delais?|duree|preavis|combien de (?:temps|jours|semaines|mois)",
    "amount": "combien|montant|prix",
    "place": "(?:droit|loi) applicable|quel (?:droit|tribunal|canton|pays)|quelle loi|le for",
}
ASKING = "combien de temps"
NUMBER_SIGNS = r"n°\.?"
FIGURE_WORDS = {
    "duration": "heure jour semaine mois an ans année",
    "amount": "chf eur usd fr franc euro million",
    "place": """suisse français belge luxembourgeois allemand italien anglais Québec canton Genève
        Lausanne Vaud Neuchâtel Fribourg Sion Berne Zurich Bâle Paris Lyon Bruxelles""",
}

GLOSSARY = """
    lease: bail, contrat de location
    landlord: bailleur, propriétaire
    tenant: locataire, preneur
    rent: loyer
    premises: locaux, chose louée
    dwelling: appartement, logement, habitation
    deposit: dépôt de garantie, garantie de loyer, caution, sûretés
    service charges: frais accessoires, charges
    sublease: sous-location, sous-louer
    rent increase: hausse de loyer, augmentation de loyer, majoration de loyer, indexation
    repair: réparation, entretien
    alteration: transformation, rénovation
    handover: état des lieux, restitution des locaux, déménagement
    wear: usure, vétusté
    eviction: expulsion, évacuation
    pet: animal, chien
    parking: parking, stationnement, place de parc
    heating: chauffage
    key: clés, clefs

    employer: employeur, patron
    employee: employé, travailleur, salarié, collaborateur
    salary: salaire, rémunération, paie
    bonus: gratification, bonus, treizième salaire
    holiday: vacances, congés payés
    overtime: heures supplémentaires
    working time: durée du travail, temps de travail, horaire de travail
    probation: temps d'essai, période d'essai
    dismissal: licenciement, licencier, renvoyer
    resignation: démission, démissionner
    sickness: maladie, malade, incapacité de travail
    maternity: maternité, grossesse, enceinte
    pension: retraite, prévoyance, caisse de pension
    severance: indemnité de départ, indemnité de licenciement
    expenses: frais professionnels, note de frais
    reference: certificat de travail
    remote work: télétravail, travail à domicile
    competition: non-concurrence, prohibition de faire concurrence, interdiction de concurrence
    solicitation: non-sollicitation, débauchage, débaucher

    seller: vendeur, fournisseur
    buyer: acheteur, acquéreur
    price: prix, tarif
    payment: paiement, payer, versement
    invoice: facture
    delivery: livraison, livrer
    order: commande
    discount: rabais, escompte, ristourne
    late payment: retard de paiement, intérêt moratoire, intérêts de retard, impayé, arriéré
    reminder: rappel, mise en demeure, sommation
    warranty: garantie
    defect: défaut, vice, défectueux, panne
    refund: remboursement, rembourser
    withdrawal: rétractation, révocation
    title: réserve de propriété
    vat: TVA, taxe sur la valeur ajoutée
    tax: impôt, taxe
    loan: prêt, emprunt, crédit
    surety: garant, cautionnement
    pre-emption: préemption, droit de préférence

    notice: préavis, délai de résiliation, délai de congé
    termination: résiliation, donner congé, mettre fin, dénoncer le contrat
    without cause: sans motif, en tout temps, à tout moment
    good cause: justes motifs, faute grave, effet immédiat
    duration: durée
    expiry: échéance, expiration, prend fin
    start: entrée en vigueur, prise d'effet, date de début
    renewal: renouvellement, reconduction, prolongation
    deadline: délai, date limite
    breach: violation, inexécution, manquement
    liability: responsabilité, responsable
    liability cap: limitation de responsabilité, plafond de responsabilité
    damages: dommages-intérêts, dédommagement, indemnité
    indemnity: indemniser, relever et garantir
    penalty: peine conventionnelle, clause pénale, pénalité
    insurance: assurance
    force majeure: force majeure, cas fortuit
    confidentiality: confidentialité, secret, discrétion
    personal data: données personnelles, données à caractère personnel, protection des données
    intellectual property: propriété intellectuelle
    licence: licence
    assignment: cession, céder, transfert
    subcontracting: sous-traitance, sous-traiter
    consent: consentement, accord écrit, autorisation
    amendment: avenant, modification
    audit: audit, inspection
    governing law: droit applicable, loi applicable, régi par le droit, soumis au droit
    venue: for, tribunal compétent, juridiction
    dispute: litige, différend, procès
    arbitration: arbitrage
    limitation: prescription
    insolvency: faillite, insolvabilité
    writing: par écrit, forme écrite
    registered letter: lettre recommandée, pli recommandé, courrier recommandé

    balance sheet: bilan, état de la situation financière
    income statement: compte de résultat, compte de pertes et profits, compte d'exploitation
    cash flow statement: tableau des flux de trésorerie, tableau de financement
    revenue: chiffre d'affaires, produits nets des ventes
    cost of sales: coût des ventes, charges de marchandises
    gross profit: marge brute, bénéfice brut
    overheads: frais généraux, charges d'administration
    research: recherche et développement
    operating profit: résultat d'exploitation, résultat opérationnel, EBIT
    net profit: bénéfice net, résultat net, bénéfice de l'exercice, résultat de l'exercice
    interest expense: charges financières, charges d'intérêts
    pre-tax profit: résultat avant impôts, bénéfice avant impôts
    income tax: impôt sur le bénéfice, impôts directs
    earnings per share: résultat par action, bénéfice par action
    cash: trésorerie, liquidités
    receivables: créances clients, débiteurs, créances résultant de ventes
    inventory: stocks
    current assets: actif circulant, actifs courants
    fixed assets: immobilisations corporelles, actif immobilisé
    goodwill: goodwill, écart d'acquisition
    total assets: total de l'actif, total du bilan
    payables: dettes fournisseurs, créanciers, dettes résultant d'achats
    current liabilities: capitaux étrangers à court terme, passifs courants
    debt: dettes à long terme, dettes financières
    provisions: provisions
    liabilities: total des dettes, capitaux étrangers, taux d'endettement
    equity: capitaux propres, fonds propres
    retained earnings: bénéfice reporté, report à nouveau
    working capital: fonds de roulement
    depreciation: amortissements
    capital expenditure: investissements, acquisitions d'immobilisations
    operating cash flow: activités d'exploitation, activités opérationnelles
    free cash flow: flux de trésorerie disponible
    investing cash flow: activités d'investissement
    financing cash flow: activités de financement
    dividend: dividende
    buyback: rachat d'actions
    auditor: organe de révision, réviseur, commissaire aux comptes
    financial year: exercice comptable, exercice social
"""
