"""German: what contracts and laws say about their own clauses, terms and periods."""

LISTING = "und|oder|sowie"
UP_TO = "bis"
ITEM_WORDS = r"abs\.|abs[aä]tze?s?|lit\.|bst\.|buchstabe|nr\.|ziff\."
HEREIN = "oben|unten|hiervor|hiernach"
LEADS_IN = "nach|gemäss|gemäß|der|dem|den|im|und|oder|siehe|von|mit|aus|auf"
COUNTS = "franken"
PAGE, OUT_OF = r"seite|s\.", "von"
