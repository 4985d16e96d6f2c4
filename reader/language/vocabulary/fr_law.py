"""French: what contracts and laws say about their own clauses, terms and periods."""

LISTING = "et|ou"
UP_TO = "à"
ITEM_WORDS = r"al\.|alinéas?|let\.|lettres?|ch\.|paragraphes?"
HEREIN = r"ci-dessus|ci-dessous|ci-après|du\sprésent"
LEADS_IN = "à|au|aux|du|des?|les?|la|et|ou|dans|selon|voir|en"
COUNTS = "francs"
PAGE, OUT_OF = r"page", "sur|de"

ARTICLES = "les|le|la|l'|une?|des"
DEFINITIONS = "définitions?|terminologie|glossaire|lexique"
MEANS = "s'entend(?:ent)?|(?:a|ont|aura|auront) (?:le sens|la signification)"
STANDS_FOR = (
    "désigne(?:nt|ra|ront)?|signifie(?:nt|ra)?|vise(?:nt)?|comprend|comprennent"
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
    "|collectivement|individuellement"
)
BY_WHICH = "(?:on entend|il faut entendre|il est entendu) par|les? termes?|l'expression"
QUOTING = r"p\. ?ex\.|exemple|notamment|voir|cf\.|intitulée?|mention|dite?s?|rubrique|tels? que"
INFLECTIONS = "s|x"
TERM_JOINS = "de|du|des|d'|à|au|la|et|en"

BUSINESS_DAYS = "ouvrables?|ouvrés?"
COUNTED_FROM = (
    " (?P<fr>après|dès|depuis|à (?:compter|partir|dater)|(?:qui )?sui(?:vant|vent|t)|avant"
    "|(?:qui )?précéd(?:ant|ent)|qui précède(?:nt)?)"
)
WITHIN = "dans les?", "de|du"
NEXT_CLAUSE = "et|ou|mais|sauf|si|pour|faute|à défaut|sous peine|moyennant|est|sont|doit|peut"
NEGATIONS = "ne|n|pas", "pas|jamais"

QUALIFIERS = "consolidee?s?"
AS_OF = "au|de l exercice"
SUBSIDIARY = (
    "annexe aux comptes|notes? (?:annexes|aux|relatives)|titre final"
    "|dispositions? (?:transitoire|finale)s?"
)
REDACTED = "caviardé"
