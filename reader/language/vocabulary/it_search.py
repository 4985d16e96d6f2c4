"""Italian words for search."""

ASKS = {
    "duration": "termin[ei]|durata|preavviso|quanto (?:tempo|dura)|quanti (?:giorni|mesi|anni)",
    "amount": "quanto|importo|prezzo|ammontare",
    "place": "(?:diritto|legge) applicabile|quale (?:diritto|legge|tribunale)|foro",
}
ASKING = "quanto (?:tempo|dura)"
FIGURE_WORDS = {
    "duration": "ore giorno settimana mese anno",
    "amount": "chf eur usd fr franchi euro milioni",
    "place": """svizzero italiano tedesco francese inglese cantone Ticino Lugano Bellinzona Locarno
        Zurigo Berna Ginevra Roma Milano Torino""",
}

GLOSSARY = """
    lease: locazione, contratto di affitto
    landlord: locatore, proprietario, padrone di casa
    tenant: conduttore, inquilino, locatario
    rent: pigione, canone, affitto
    premises: cosa locata, ente locato, locali
    dwelling: appartamento, abitazione, alloggio
    deposit: deposito cauzionale, deposito di garanzia, cauzione, caparra
    service charges: spese accessorie, oneri accessori, spese condominiali
    sublease: sublocazione, subaffitto, sublocare
    rent increase: aumento della pigione, aumento del canone, indicizzazione
    repair: riparazione, manutenzione
    alteration: migliorie, ristrutturazione
    handover: riconsegna, verbale di consegna, trasloco
    wear: usura
    eviction: sfratto, espulsione
    pet: animale, cane
    parking: parcheggio, posteggio, posto auto
    heating: riscaldamento
    key: chiavi

    employer: datore di lavoro
    employee: lavoratore, dipendente, impiegato, collaboratore
    salary: salario, stipendio, retribuzione
    bonus: gratifica, bonus, tredicesima
    holiday: vacanze, ferie
    overtime: straordinari, ore supplementari
    working time: orario di lavoro, durata del lavoro
    probation: periodo di prova, tempo di prova
    dismissal: licenziamento, licenziare
    resignation: dimissioni, dimettersi
    sickness: malattia, malato, inabilità al lavoro
    maternity: maternità, gravidanza, incinta
    pension: pensione, previdenza
    severance: indennità di partenza, trattamento di fine rapporto, TFR, buonuscita
    expenses: rimborso spese
    reference: attestato di lavoro, certificato di lavoro
    remote work: telelavoro, lavoro agile
    competition: divieto di concorrenza, patto di non concorrenza
    solicitation: storno di dipendenti, divieto di sollecitazione

    seller: venditore, fornitore
    buyer: compratore, acquirente
    price: prezzo, corrispettivo
    payment: pagamento, pagare, versamento
    invoice: fattura
    delivery: consegna, fornitura
    order: ordinazione, ordine di acquisto
    discount: sconto, ribasso
    late payment: mora, ritardo nel pagamento, arretrati
    reminder: sollecito, diffida
    warranty: garanzia
    defect: difetto, vizio, guasto
    refund: rimborso, rimborsare
    withdrawal: revoca, ripensamento
    title: riserva di proprietà
    vat: IVA, imposta sul valore aggiunto
    tax: imposta, tassa
    loan: prestito, mutuo
    surety: fideiussore, fideiussione, garante
    pre-emption: prelazione

    notice: preavviso, termine di disdetta
    termination: disdetta, recesso, risoluzione, disdire
    without cause: senza motivo, in ogni tempo, in qualsiasi momento
    good cause: giusta causa, gravi motivi, effetto immediato
    duration: durata
    expiry: scadenza, scade
    start: entrata in vigore, decorrenza
    renewal: rinnovo, proroga, protrazione
    deadline: termine
    breach: inadempimento, violazione
    liability: responsabilità, responsabile
    liability cap: limitazione di responsabilità
    damages: risarcimento, indennizzo
    indemnity: manleva, tenere indenne
    penalty: pena convenzionale, clausola penale
    insurance: assicurazione, polizza
    force majeure: forza maggiore, caso fortuito
    confidentiality: riservatezza, confidenzialità, segreto
    personal data: dati personali, protezione dei dati, privacy
    intellectual property: proprietà intellettuale
    licence: licenza
    assignment: cessione, cedere, trasferimento
    subcontracting: subappalto
    consent: consenso, autorizzazione, permesso
    amendment: modifica
    audit: audit, ispezione
    governing law: diritto applicabile, legge applicabile, regolato dalla legge, retto dal diritto
    venue: foro, tribunale competente, giurisdizione
    dispute: controversia, lite
    arbitration: arbitrato
    limitation: prescrizione
    insolvency: fallimento, insolvenza
    writing: per iscritto, forma scritta
    registered letter: raccomandata

    balance sheet: stato patrimoniale, bilancio, situazione patrimoniale
    income statement: conto economico
    cash flow statement: rendiconto finanziario, conto dei flussi di tesoreria
    revenue: ricavi, fatturato, cifra d'affari
    cost of sales: costo del venduto, costi per il materiale
    gross profit: utile lordo, margine lordo
    overheads: spese generali, costi amministrativi
    research: ricerca e sviluppo
    operating profit: risultato operativo, utile operativo, EBIT
    net profit: utile netto, utile d'esercizio, risultato d'esercizio
    interest expense: oneri finanziari, interessi passivi
    income tax: imposte sul reddito, imposte dirette
    earnings per share: utile per azione
    cash: disponibilità liquide, liquidità
    receivables: crediti verso clienti, crediti commerciali
    inventory: rimanenze, scorte
    current assets: attivo circolante, attività correnti
    fixed assets: immobilizzazioni materiali, attivo fisso
    goodwill: avviamento
    total assets: totale attivo
    payables: debiti verso fornitori, debiti commerciali
    current liabilities: passività correnti, debiti a breve termine
    debt: debiti a lungo termine, debiti finanziari
    provisions: accantonamenti, fondi rischi
    equity: patrimonio netto, capitale proprio
    retained earnings: utili portati a nuovo, utile riportato
    working capital: capitale circolante
    depreciation: ammortamenti
    capital expenditure: investimenti
    operating cash flow: attività operativa
    investing cash flow: attività di investimento
    financing cash flow: attività di finanziamento
    dividend: dividendo
    buyback: riacquisto di azioni
    auditor: ufficio di revisione, revisore
    financial year: esercizio sociale, anno fiscale
"""
