SPELLED_COUNTS = """eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
    fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig"""
SPELLED_RANKS = """erste zweite dritte vierte fünfte sechste siebte achte neunte zehnte elfte
    zwölfte dreizehnte vierzehnte fünfzehnte sechzehnte siebzehnte achtzehnte neunzehnte
    zwanzigste"""
RANK_ENDINGS = {"": "."}
