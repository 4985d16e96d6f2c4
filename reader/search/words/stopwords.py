"""Words that carry a sentence or a question, not its subject. Spelled as `plain` gives them.

Those that are also nouns are left out: May, US, Würde, Waren.
"""

from reader.pages.document import Language

_LISTS: dict[Language, str] = {
    "en": """
        a about according after against all also am an and any are as at be been before being
        between both but by can could d did do does doing during each either etc for from had has
        have he her here his how i if in into is it its ll m many me might much must my no nor
        not of on one or other our over please s shall she should so some such t tell than that the
        their them then there these they this those through to under until up upon ve was we
        were what when where whether which while who whom whose why will with within would you your
    """,
    "fr": """
        a afin ai ainsi alors apres au aux avant avec avoir c ca ce ceci cela celle celles celui ces
        cet cette ceux chez combien comme comment d dans de des doit doivent dois donc dont du elle
        elles en entre est et etaient etait ete etre eux faut il ils j je l la laquelle le lequel
        les lesquelles lesquels leur leurs lors lorsqu lorsque lui m ma mais me mes moi mon n ne ni
        nos notre nous on ont ou par pas peut peuvent peux pour pourquoi puis qu quand que quel
        quelle quelles quels qui quoi s sa se selon sera seront ses si soit son sont suis sur t te
        tous tout toute toutes tu un une vos votre vous y
    """,
    "de": """
        a aber alle als am an auch auf aus bei beim bin bis da darf das dass dem den denn der deren
        des dessen die dies diese diesem diesen dieser dieses doch du durch durfen ein eine einem
        einen einer eines er es fur gemass gibt haben hat hatte ich ihm ihn ihr ihre ihrem ihren
        ihrer im in ist kann konnen laut man mein meine mich mir mit muss mussen nach nicht noch nur
        ob oder s sein seine seinem seinen seiner sich sie sind so soll sowie uber um und uns unser
        unter viel viele vom von vor wann war warum was welche welchem welchen welcher welches
        wem wen wenn wer werden wie wieviel wir wird wo wurden zu zum zur zwischen
    """,
    "it": """
        a ad agli ai al all alla alle allo anche c che chi ci cio col come con cos cosa cui d da
        dagli dai dal dall dalla dalle dallo degli dei del dell della delle dello deve devo devono
        di dove e ed era essere fra gli ha hanno ho i il in io l la le lo loro ma mi mia mio ne
        negli nei nel nell nella nelle nello non o ogni per perche piu posso possono puo qual quale
        quali quando quanta quante quanti quanto quella quelle quelli quello questa queste questi
        questo sara se si sia sono su sua sue sugli sui sul sull sulla sulle sullo suo suoi tra un
        una uno vi viene
    """,
}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = {language: _words(words) for language, words in _LISTS.items()}

# How a question speaks of the document itself: "does the contract contain a clause on...". A
# contract that calls itself an agreement seldom says "contract", which would pass for a rare clue.
FRAMING = _words("""
    agreement answer clause contain contains contract details document explain fy give include
    included includes including mention mentioned mentions pdf provision question report response
    say says shown
    contient contrat dit disposition mentionne prevoit prevu prevue rapport
    bericht bestimmung dokument enthalt geregelt klausel regelt sagt steht vertrag
    clausola contiene contratto dice documento prevede previsto relazione
""")
