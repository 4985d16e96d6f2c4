"""Where each syntax of e-invoice keeps each fact. Another syntax is one more `Syntax` here.

Paths are without namespaces. Of several that are parted by spaces, the first that is there counts.
"""

from typing import NamedTuple


class LinePaths(NamedTuple):
    """The columns of the table of lines, and their paths from a line's element."""

    line: str
    article: str
    description: str
    quantity: str
    unit_price: str
    vat_rate: str
    net: str


class Syntax(NamedTuple):
    """Paths from a bill's element. Several elements at `net`, `vat` or `lines_total` add up."""

    bills: str  # from the root, since one file may hold several
    credit_types: tuple[str, ...]  # the values at `type`, or the root's name, of a credit note
    type: str
    number: str
    date: str
    due: str
    supplier: str
    currency: str
    net: str
    vat: str
    gross: str
    iban: str
    reference: str
    lines_total: str
    lines: str
    line: LinePaths


# The codes of credit notes in the United Nations' list of document types (UNTDID 1001).
_CREDIT_TYPES = ("81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532")

# Factur-X, ZUGFeRD and XRechnung. ZUGFeRD 1 names some outer elements otherwise, hence the `*`.
_SETTLEMENT = "*/*[InvoiceCurrencyCode]"
_TOTALS = f"{_SETTLEMENT}/*[GrandTotalAmount]"
_CROSS_INDUSTRY = Syntax(
    bills=".",
    credit_types=_CREDIT_TYPES,
    type="ExchangedDocument/TypeCode HeaderExchangedDocument/TypeCode",
    number="ExchangedDocument/ID HeaderExchangedDocument/ID",
    date="*/IssueDateTime/DateTimeString */IssueDateTime",
    due=f"{_SETTLEMENT}/SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString",
    supplier="*/*/SellerTradeParty/Name",
    currency=f"{_SETTLEMENT}/InvoiceCurrencyCode",
    net=f"{_TOTALS}/TaxBasisTotalAmount",
    vat=f"{_TOTALS}/TaxTotalAmount",
    gross=f"{_TOTALS}/GrandTotalAmount",
    iban=f"{_SETTLEMENT}/*/PayeePartyCreditorFinancialAccount/IBANID",
    reference=f"{_SETTLEMENT}/PaymentReference",
    lines_total=f"{_TOTALS}/LineTotalAmount",
    lines="*/IncludedSupplyChainTradeLineItem",
    line=LinePaths(
        line="AssociatedDocumentLineDocument/LineID",
        article="SpecifiedTradeProduct/SellerAssignedID",
        description="SpecifiedTradeProduct/Name",
        quantity="*/BilledQuantity",
        unit_price="*/NetPriceProductTradePrice/ChargeAmount",
        vat_rate="*/ApplicableTradeTax/RateApplicablePercent */*/ApplicablePercent",
        net="*/*/LineTotalAmount",
    ),
)

_SELLER = "AccountingSupplierParty/Party"
_UBL = Syntax(
    bills=".",
    credit_types=(*_CREDIT_TYPES, "CreditNote"),
    type="InvoiceTypeCode",
    number="ID",
    date="IssueDate",
    due="DueDate PaymentMeans/PaymentDueDate",
    supplier=f"{_SELLER}/PartyLegalEntity/RegistrationName {_SELLER}/PartyName/Name",
    currency="DocumentCurrencyCode",
    net="LegalMonetaryTotal/TaxExclusiveAmount",
    vat="TaxTotal/TaxAmount",
    gross="LegalMonetaryTotal/TaxInclusiveAmount",
    iban="PaymentMeans/PayeeFinancialAccount/ID",
    reference="PaymentMeans/PaymentID",
    lines_total="LegalMonetaryTotal/LineExtensionAmount",
    lines="InvoiceLine CreditNoteLine",
    line=LinePaths(
        line="ID",
        article="Item/SellersItemIdentification/ID",
        description="Item/Name Item/Description",
        quantity="InvoicedQuantity CreditedQuantity",
        unit_price="Price/PriceAmount",
        vat_rate="Item/ClassifiedTaxCategory/Percent",
        net="LineExtensionAmount",
    ),
)

_DOCUMENT = "DatiGenerali/DatiGeneraliDocumento"
_PAYMENT = "DatiPagamento/DettaglioPagamento"
_CEDENTE = "../FatturaElettronicaHeader/CedentePrestatore"
_FATTURA_PA = Syntax(
    bills="FatturaElettronicaBody",
    credit_types=("TD04", "TD08"),
    type=f"{_DOCUMENT}/TipoDocumento",
    number=f"{_DOCUMENT}/Numero",
    date=f"{_DOCUMENT}/Data",
    due=f"{_PAYMENT}/DataScadenzaPagamento",
    supplier=f"{_CEDENTE}/*/Anagrafica/Denominazione {_CEDENTE}/*/Anagrafica/Cognome "
    f"{_CEDENTE}/Denominazione {_CEDENTE}/Cognome",
    currency=f"{_DOCUMENT}/Divisa",
    net="DatiBeniServizi/DatiRiepilogo/ImponibileImporto",
    vat="DatiBeniServizi/DatiRiepilogo/Imposta",
    gross=f"{_DOCUMENT}/ImportoTotaleDocumento",
    iban=f"{_PAYMENT}/IBAN",
    reference=f"{_PAYMENT}/CodicePagamento",
    lines_total="DatiBeniServizi/DatiRiepilogo/ImponibileImporto",
    lines="DatiBeniServizi/DettaglioLinee",
    line=LinePaths(
        line="NumeroLinea",
        article="CodiceArticolo/CodiceValore",
        description="Descrizione",
        quantity="Quantita",
        unit_price="PrezzoUnitario",
        vat_rate="AliquotaIVA",
        net="PrezzoTotale",
    ),
)

SYNTAXES = {
    "CrossIndustryInvoice": _CROSS_INDUSTRY,
    "CrossIndustryDocument": _CROSS_INDUSTRY,
    "Invoice": _UBL,
    "CreditNote": _UBL,
    "FatturaElettronica": _FATTURA_PA,
    "FatturaElettronicaSemplificata": _FATTURA_PA,
}
"""By the name of the root element."""
