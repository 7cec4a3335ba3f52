"""What common words of forms and letters mean for a field. A field whose words are not here is left to the model."""

import re
import unicodedata

_WORD = re.compile(r"[^\W\d_]+|#")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|e|s|y|ies|ied)$")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("°", "o").replace("º", "o"))


def stem(word: str) -> str:
    return _ENDING.sub("", word)


def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


def plain(text: str) -> str:
    """Letters and digits alone, so that two spellings of one value are equal."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold().replace("&", "and")))


_KINDS = {
    "date": "date day deadline birthday dob expiry",
    "money": "total subtotal amount price cost fee salary rent balance sum tax vat premium deposit revenue budget",
    "number": "quantity qty count",
    "identifier": "number no nr # id code reference ref sku isbn iban mrn vin serial",
    "person": "person author patient doctor physician employee manager agent candidate applicant student teacher "
    "guest passenger driver cashier judge lawyer witness signatory contact",
    "organization": "company organization organisation business firm vendor supplier merchant store shop employer "
    "manufacturer bank insurer carrier publisher issuer hospital school university agency",
    "name": "customer client sender recipient party parties buyer seller tenant landlord owner payee payer borrower "
    "lender plaintiff defendant contractor requester",
    "place": "location place city town country state region province county jurisdiction destination origin",
    "address": "address",
    "email": "email mail",
    "phone": "phone telephone mobile fax tel",
}
NAMES = ("person", "organization", "name")  # a name is either of the other two
KIND_OF_WORD = {word: kind for kind, words in _KINDS.items() for word in words.split()}
# What an open model is asked for beside a field's own name.
KIND_LABELS = {
    "date": ("date",),
    "money": ("amount of money",),
    "person": ("person",),
    "organization": ("organization",),
    "name": ("person", "organization"),
    "place": ("location",),
    "address": ("street address", "location"),
    "email": ("email address",),
    "phone": ("phone number",),
}

SYNONYMS = [
    stems(group)
    for group in (
        "number no nr num # id reference ref nummer numero número",
        "date dated datum fecha data",
        "total amount sum payable betrag summe gesamt montant importe totale",
        "amount price cost paid pay spent",
        "order purchase bought buy placed confirmation bestellung bestellnummer bestellt commande pedido ordine",
        "invoice inv bill receipt rechnung rechnungsnummer facture factura fattura",
        "product item article description model artikel produit producto",
        "customer client buyer requester name kunde cliente",
        "quantity qty menge",
        "phone telephone tel mobile cell",
        "birth born dob",
        "delivery delivered arrived received",
        "start begin commence effective",
        "end expiry expire expiration terminate until",
        "due deadline",
        "tax vat gst mwst tva iva",
        "vendor supplier seller merchant",
    )
]
FILLERS = stems("the a an my your our of on at is was were it its for to in and full grand net final i we this s")
# An amount that is only a step on the way to a total, unless it is said to be included.
PARTIAL = stems(
    "sub subtotal tax vat gst mwst tva iva excl excluding exclusive before discount disc saving saved shipping"
    " delivery postage tip cash tender tendered change taxable qty quantity item voucher credit coupon"
    " deposit point unit over above under"
)
INCLUDED = stems("incl inc including inclusive inkl with after")
CHANGE = stems("change rückgeld rendu cambio resto")
# Things that happen on a day. A date that follows one of them is not that of another.
EVENTS = [
    stems(group) for group in ("delivery delivered arrived received came", "shipped sent", "cancelled", "returned")
]
LATER = stems("by before until till since")
SENDERS = stems("customer client sender requester applicant candidate author contact name from email")
RECIPIENTS = stems("recipient addressee agent")
GREETINGS = stems(
    "hi hello dear hey thanks morning afternoon hallo liebe lieber geehrte geehrter bonjour hola estimado"
)

LEGAL_FORM = re.compile(
    r"(?:,?\s(?:\(\w{1,9}\)\s?)?(?:&\s)?"
    r"(?:(?i:inc|incorporated|corp|corporation|co|company|ltd|limited|l\.?l\.?[cp]|l\.?p|plc|gmbh|pty|pte|pvt|sdn|bhd"
    r"|berhad|s\.?r\.?l|s\.?a\.?r\.?l|s\.p\.a|s\.a|s\.l|[bn]\.v|n\.a|a/s|s/b|oy|k\.k)|AG|AB|AS|ASA|SA|SAS|SE|KG|[BN]V)"
    r"(?![\w'’-]|\.?\s?(?i:no|reg|number)\b)\.?)+"
)
