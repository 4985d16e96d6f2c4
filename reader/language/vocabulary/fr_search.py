"""French words for search."""

ASKS = {
    "duration": "delais?|duree|preavis|combien de (?:temps|jours|semaines|mois)",
    "amount": "combien|montant|prix",
    "place": "(?:droit|loi) applicable|quel (?:droit|tribunal|canton|pays)|quelle loi|le for",
}
ASKING = "combien de temps"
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
    equity: capitaux propres, fonds propres
    retained earnings: bénéfice reporté, report à nouveau
    working capital: fonds de roulement
    depreciation: amortissements
    capital expenditure: investissements, acquisitions d'immobilisations
    operating cash flow: activités d'exploitation, activités opérationnelles
    investing cash flow: activités d'investissement
    financing cash flow: activités de financement
    dividend: dividende
    buyback: rachat d'actions
    auditor: organe de révision, réviseur, commissaire aux comptes
    financial year: exercice comptable, exercice social
"""
