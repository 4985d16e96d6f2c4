"""French: what contracts and laws say about their own clauses, terms and periods."""

LISTING = "et|ou"
UP_TO = "à"
ITEM_WORDS = r"al\.|alinéas?|let\.|lettres?|ch\.|paragraphes?"
HEREIN = r"ci-dessus|ci-dessous|ci-après|du\sprésent"
LEADS_IN = "à|au|aux|du|des?|les?|la|et|ou|dans|selon|voir|en"
COUNTS = "francs"
PAGE, OUT_OF = r"page", "sur|de"
