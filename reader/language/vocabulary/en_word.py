"""English numbers as Word writes them before a paragraph. Beyond these, figures are written."""

SPELLED_COUNTS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
SPELLED_RANKS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
# What follows an ordinal's figures: by the whole number ("=1"), its last two, its last, or else.
RANK_ENDINGS = {"11": "th", "12": "th", "13": "th", "1": "st", "2": "nd", "3": "rd", "": "th"}
