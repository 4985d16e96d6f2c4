"""English words for search."""

# Folded patterns: how a question asks for a duration, an amount or a jurisdiction.
ASKS = {
    "duration": "how long|how many (?:days|weeks|months|years)|duration|deadline|time limit"
    r"|(?:notice|what(?: is the)?(?: \w+)?) period|how much notice",
    "amount": "how much|amount|price",
    "place": r"governing law|choice of law|laws? (?:governs?|appl\w+)|jurisdiction|venue"
    "|(?:which|what) (?:state|country|canton|law|court)s?",
}
ASKING = "how long"  # of those, the words that are no clue to the page
COMPOUNDS = False  # whether it joins words into one
# Words that show such an answer in a sentence.
FIGURE_WORDS = {
    "duration": "hour day week month year",
    "amount": "chf eur usd gbp dollar euro percent million",
    "place": """
        Alabama Alaska Arizona Arkansas California Carolina Colorado Connecticut Dakota Delaware
        Florida Georgia Hampshire Hawaii Idaho Illinois Indiana Iowa Jersey Kansas Kentucky
        Louisiana Maine Maryland Massachusetts Michigan Minnesota Mississippi Missouri Montana
        Nebraska Nevada Ohio Oklahoma Oregon Pennsylvania Rhode Tennessee Texas Utah Vermont
        Virginia Washington Wisconsin Wyoming York Columbia Ontario Quebec Alberta Commonwealth
        Province Republic Kingdom Canton England English Wales Scotland Ireland Irish Switzerland
        Swiss Germany German France French Italy Italian Austria Belgium Netherlands Dutch
        Luxembourg Spain Sweden Denmark Norway Finland Israel India China Japan Korea Taiwan
        Singapore Kong Australia Canada Mexico Brazil London Paris Geneva Zurich
    """,
}

# Each line is a notion, then its names. A name finds all the others, in every language.
GLOSSARY = """
    lease: lease, tenancy, rental agreement
    landlord: landlord, lessor
    tenant: tenant, lessee, renter
    rent: rent, rental
    premises: premises, leased property
    dwelling: apartment, dwelling
    deposit: security deposit, rent deposit, deposit
    service charges: service charges, ancillary costs, utilities
    sublease: sublease, sublet, subletting, underlet
    rent increase: rent increase, rent review, indexation
    repair: repair, maintenance, upkeep
    alteration: alterations, renovation
    handover: inventory of fixtures, handover, move out
    wear: wear and tear
    eviction: eviction, evict
    pet: pet, animal, dog
    parking: parking, car park
    heating: heating
    key: keys

    employer: employer
    employee: employee, worker, staff, personnel
    salary: salary, wage, remuneration
    bonus: bonus, gratuity
    holiday: holiday, vacation, annual leave, paid leave
    overtime: overtime, extra hours
    working time: working hours, working time, hours of work
    probation: probation, probationary period, trial period
    dismissal: dismissal, dismiss, fired, laid off, redundancy
    resignation: resignation, resign, quit
    sickness: sick, sickness, illness, incapacity for work
    maternity: maternity, pregnancy, pregnant
    pension: pension, retirement
    severance: severance, termination payment
    expenses: expenses reimbursement, out-of-pocket expenses
    reference: reference letter, employment certificate
    remote work: remote work, work from home, telework
    competition: non-compete, non-competition, restraint of trade, competing business
    solicitation: non-solicitation, solicit, poach, entice

    seller: seller, vendor, supplier
    buyer: buyer, purchaser
    price: price
    payment: payment, pay
    invoice: invoice, bill
    delivery: delivery, shipment
    order: purchase order
    discount: discount, rebate
    late payment: late payment, overdue, arrears, default interest
    reminder: reminder, formal demand
    warranty: warranty, guarantee
    defect: defect, faulty, broken, nonconforming
    refund: refund, reimburse, money back
    withdrawal: cooling-off, right of withdrawal
    title: retention of title
    vat: vat, value added tax, sales tax
    tax: tax
    loan: loan, borrowing
    surety: guarantor, surety
    pre-emption: right of first refusal, pre-emption, preemptive right

    notice: notice period, period of notice, prior notice, advance notice
    termination: terminate, cancel, end the contract
    without cause: without cause, for convenience, for any reason
    good cause: for cause, good cause, with immediate effect
    duration: duration, initial term, term of this agreement
    expiry: expire, expiry, remain in force, continue in effect
    start: effective date, commencement date, start date, enter into force
    renewal: renewal, extension, prolong
    deadline: deadline, time limit
    breach: breach, violation, default
    liability: liability, liable
    liability cap: limitation of liability, liability cap, maximum liability, aggregate liability
    damages: damages, compensation
    indemnity: indemnify, indemnity, indemnification, hold harmless
    penalty: penalty, liquidated damages
    insurance: insurance
    force majeure: force majeure, act of god
    confidentiality: confidentiality, non-disclosure, secrecy
    personal data: personal data, data protection, privacy
    intellectual property: intellectual property, ip
    licence: licence, license
    assignment: assign, transfer
    subcontracting: subcontract, outsource
    consent: consent, approval, permission
    amendment: amendment, modification
    audit: audit, inspect
    governing law: governing law, choice of law, conflict of laws
    venue: jurisdiction, venue, competent court
    dispute: dispute, litigation, lawsuit, legal proceedings
    arbitration: arbitration
    limitation: statute of limitations, limitation period, time-barred
    insolvency: insolvency, bankruptcy
    writing: in writing, written form
    registered letter: registered letter, registered mail, certified mail

    balance sheet: balance sheet, statement of financial position, statement of financial condition
    income statement: income statement, statement of income, statement of operations,
        statement of earnings, profit and loss, P&L
    cash flow statement: cash flow statement, statement of cash flows
    revenue: revenue, net sales, turnover, top line
    cost of sales: cost of sales, cost of goods sold, cost of revenue, cost of products sold, COGS
    gross profit: gross profit, gross margin
    overheads: selling general and administrative, SG&A, overheads
    research: research and development, R&D
    operating profit: operating income, operating profit, income from operations, EBIT,
        operating margin
    net profit: net income, net profit, net earnings, profit for the year, bottom line
    interest expense: interest expense, finance costs
    income tax: income tax expense, provision for income taxes
    earnings per share: earnings per share, EPS
    cash: cash and cash equivalents, liquid funds
    receivables: receivables, accounts receivable, trade debtors
    inventory: inventory, stock in trade
    current assets: current assets
    fixed assets: property plant and equipment, property and equipment, fixed assets, PP&E, PPE
    goodwill: goodwill
    total assets: total assets
    payables: accounts payable, trade payables, trade creditors
    current liabilities: current liabilities, short-term liabilities
    debt: long-term debt, borrowings
    provisions: provisions for liabilities, accrued liabilities
    equity: shareholders equity, stockholders equity, net assets, book value
    retained earnings: retained earnings, accumulated deficit
    working capital: working capital, current ratio, quick ratio
    depreciation: depreciation and amortization, depreciation and amortisation, D&A
    capital expenditure: capital expenditure, capital spending, capex, purchases of property,
        additions to property
    operating cash flow: operating cash flow, cash from operations, operating activities
    investing cash flow: investing cash flow, investing activities
    financing cash flow: financing cash flow, financing activities
    dividend: dividend
    buyback: share buyback, share repurchase, repurchase of common stock
    auditor: auditor, accounting firm
    financial year: financial year, fiscal year
"""
# The notions that each financial statement gives a figure for. The same in every language.
STATEMENTS = {
    "balance sheet": "cash, receivables, inventory, current assets, fixed assets, goodwill, "
    "total assets, payables, current liabilities, debt, provisions, equity, retained earnings, "
    "working capital",
    "income statement": "revenue, cost of sales, gross profit, overheads, research, "
    "operating profit, net profit, interest expense, income tax, earnings per share",
    "cash flow statement": "depreciation, capital expenditure, operating cash flow, "
    "investing cash flow, financing cash flow, dividend, buyback",
}
