SPELLED_COUNTS = """un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze
    quinze seize dix-sept dix-huit dix-neuf vingt"""
SPELLED_RANKS = """premier deuxième troisième quatrième cinquième sixième septième huitième neuvième
    dixième onzième douzième treizième quatorzième quinzième seizième dix-septième dix-huitième
    dix-neuvième vingtième"""
RANK_ENDINGS = {"=1": "er", "": "e"}
