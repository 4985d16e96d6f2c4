SPELLED_COUNTS = """uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici
    quattordici quindici sedici diciassette diciotto diciannove venti"""
SPELLED_RANKS = """primo secondo terzo quarto quinto sesto settimo ottavo nono decimo undicesimo
    dodicesimo tredicesimo quattordicesimo quindicesimo sedicesimo diciassettesimo diciottesimo
    diciannovesimo ventesimo"""
RANK_ENDINGS = {"": "°"}
