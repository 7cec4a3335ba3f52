"""Numbers and codes that point to someone: by their form, their checksum, or the words before them."""

from collections.abc import Iterator

import regex
from stdnum import iban, isbn, luhn

from .words import ALNUM, END, START, Finding, any_of, before, ending, finding, folded, kinds_by, listed, matches

NUMBERS = ("ID", "ACCOUNT_NUMBER", "CREDIT_CARD", "PHONE_NUMBER", "US_SSN", "IBAN_CODE")

_OPEN, _CLOSE = rf"{START}(?<!\d[-.,/]|{ALNUM}-)", rf"{END}(?![-.,/]\d)"
_EXTENSION = r"(?:,? ?(?i:ext\.?|extension|x) ?\d{1,6})?"
_PHONE = regex.compile(
    rf"{START}(?<!\d[-.]|{ALNUM}-)(?:(?:\+ ?|\(\+|00(?=[1-9]\d?\d?[- ]))\d(?:[- ./()]{{0,2}}\d){{7,14}}"
    r"|(?:1[- .]?)?(?:\(\d{3}\)[- ]?|\d{3}[- ./])\d{3}[- .]\d{4}|\(\d{2,5}\)[- ]?\d{3,5}[- ]?\d{3,4}"
    r"|(?=(?:[- ./]?\d){9})0[1-9]\d{0,3}(?:[- /]\d{2,8}(?:[- ]\d{2,5}){0,3}|(?:\.\d\d){4})|0[1-9]\d{8,9}"
    r"|8 ?\(?9\d\d\)?[- ]\d{3}-\d\d-\d\d|[6-9]\d\d(?: \d{3} (?!000)\d{3}|(?: \d\d){3})"
    r"|[2-9]\d\d-(?!\d\d00|\d[27]50)\d{4}"
    rf"){_EXTENSION}{END}(?![-.]\d)"
)
_SSN = regex.compile(rf"{_OPEN}(?:\d{{3}}(?P<s>[- .])\d\d(?P=s)|(?:XXX-XX|xxx-xx|\*\*\*-\*\*)-)\d{{4}}{_CLOSE}")
_CARD = regex.compile(
    rf"{_OPEN}(?:[2-6]\d{{12,18}}|\d{{4}}(?:(?:[- .]|\s{{1,3}})\d{{4}}){{3}}|3\d{{3}}[- .]\d{{6}}[- .]\d{{4,5}}"
    rf"|(?:[*xX•]{{4}}[- ]?){{1,3}}\d{{4}}){END}"
)
_IBAN = regex.compile(rf"(?i){START}[A-Z]{{2}} ?\d\d(?=(?P<group>(?:[-.]|\s{{0,3}})[A-Z\d]{{1,30}}+){{1,9}})")
_BIC = regex.compile(r"\b(?i:swift|bic)(?i:[/ ](?:bic|code|is))*[: ]+(?P<it>[A-Z]{6}[A-Z\d]{2}(?:[A-Z\d]{3})?)\b")
_PLATE = regex.compile(
    r"(?i:\b(?:plates?|reg|registration|tag|kennzeichen|matr[ií]cula|immatriculation|targa|kenteken|placa)\b"
    r"(?: (?:number|no\.?|is|was|reads|ist|es|est))*)[:# ]+"
    r"(?P<it>(?=[A-Z -]{0,8}\d)[A-ZÄÖÜ\d]{1,8}(?:[- ][A-Z\d]{1,5}\b){0,3})\b(?<!\D\d{1,2}(?<= \d+))"
)
_BY_FORM = regex.compile(
    rf"{_OPEN}(?:[A-Z]{{2}}(?: ?\d\d){{3}} ?[A-D]"  # a British national insurance number
    r"|[A-Z]{2}\d\d [A-Z]{3}|\d[A-Z]{3}\d{3}|[A-ZÄÖÜ]{1,3}-[A-Z]{1,2} \d{3,4}"  # number plates
    r"|\d{3}\.\d{3}\.\d{3}-\d\d|\d\d?\.\d{3}\.\d{3}-?[A-Z\d]"  # Brazil, Spain and Chile
    r"|(?!(?:19|20)\d\d/)\d{4,6}/\d\d|\d:\d\d-[a-z]{2}-\d{3,6}"  # court cases
    r"|\p{AHex}{2}(?P<s>[:-])\p{AHex}{2}(?:(?P=s)\p{AHex}{2}){4}"  # a network card
    rf"|(?:0x\p{{AHex}}{{40}}|bc1[a-z\d]{{25,60}})){_CLOSE}"  # wallets
)
_SPOKEN = regex.compile(rf"(?i){_OPEN}(?:(?:{any_of('digits')}|\d){END}(?:[-,.]? |-)?){{4,40}}(?<={ALNUM})")
_CODE = regex.compile(
    rf"{START}(?:[A-Z]{{1,4}} (?=\d{{3}}))?(?=[\w/.*-]{{0,40}}\d){ALNUM}++(?:[-/._*]{{1,4}}{ALNUM}++){{0,8}}"
    rf"(?P<more> \d++(?:[-/]\d++){{0,3}}{END}(?![.,:]\d)){{0,6}}"
)
_UNIT = regex.compile(r" ?/?([%‰°]|[€$£¥](?! ?\d)|\p{L}+\d?)")
_MONEY = regex.compile(r"(?r)(?:\p{Sc}|\b(?:USD|EUR|GBP|CHF|JPY|PLN|SEK|TRL|TRY)) ?")
_AMOUNT = regex.compile(
    r"\d+[.,]\d+(?:[eE][-+]?\d+)?|\d{1,3}(?:[.,]\d{3})+(?:[.,]\d+)?|\d+(?:x\d+)+"
    r"|v?\d+(?:\.\d{1,3}){2,}|\d{1,3}\.\d(?:\.\d+){1,2}"
)
_YEARS = regex.compile(r"(?:(?:1[89]|20)\d\d[-/ ]?)+(?:(?<=[-/])\d\d)?")
_HASH = regex.compile(r"\p{AHex}{8}(?:-\p{AHex}{4}){3}-\p{AHex}{12}|(?=\d*[a-f])[a-f\d]{7,}|0x\p{AHex}+")
_NEXT_IN_A_LIST = regex.compile(r",? (?:and|or|y|o|und|et) |[,;/] ?")


def digits_in(text: str) -> int:
    return sum(map(str.isdigit, text))


def is_quantity(text: str, start: int, end: int) -> bool:
    """Whether a number has a unit or a currency."""
    unit = _UNIT.match(text, end)
    has_unit = unit and folded(unit[1]) in listed("units") and not text.startswith((":", "="), unit.end())
    return bool(has_unit or _MONEY.match(text, max(0, start - 5), start))


def is_harmless(text: str, start: int, end: int) -> bool:
    """Whether it is a measurement, a version, a hash or the number of a book or a standard."""
    code = text[start:end]
    if is_quantity(text, start, end) or any(form.fullmatch(code) for form in (_AMOUNT, _YEARS, _HASH)):
        return True
    parts = regex.findall(r"\p{L}+|\d+", folded(code))
    if parts and (
        (parts[0] in listed("harmless") and len(parts[0]) > 1) or (parts[0].isdigit() and parts[-1] in listed("units"))
    ):
        return True
    return _is_after_a_harmless_word(text, start) or (code.startswith(("978", "979")) and isbn.is_valid(code))


def follows_a_harmless_word(text: str, position: int) -> bool:
    return not listed("harmless").isdisjoint(before(text, position)[-1:])


def _is_after_a_harmless_word(text: str, start: int) -> bool:
    words = [word for word in before(text, start) if word not in listed("numbering", "fillers")]
    return bool(words) and words[-1] in listed("harmless") and not _cue(before(text, start))[1]


def find_numbers(text: str) -> Iterator[Finding]:
    """Where two find the same characters, the first names them."""
    yield from _ibans(text)
    yield from matches(_BIC, text, "ACCOUNT_NUMBER")
    yield from matches(_PLATE, text, "ID")
    for each in matches(_CARD, text, "CREDIT_CARD"):
        number = text[each.start : each.end]
        if (not number.isdigit() or luhn.is_valid(number)) and not is_harmless(text, each.start, each.end):
            yield each
    yield from matches(_SSN, text, "US_SSN")
    yield from _codes(text)
    for each in (*matches(_PHONE, text, "PHONE_NUMBER"), *matches(_BY_FORM, text, "ID")):
        is_plain = regex.match(r"[+(]|\d{3}\D\d{3}\D\d{4}", text, pos=each.start)
        if is_plain or not (is_quantity(text, each.start, each.end) or follows_a_harmless_word(text, each.start)):
            yield each
    for each in _SPOKEN.finditer(text):
        said, kind = regex.findall(r"\w+", each[0].lower()), _cue(before(text, each.start()))[0]
        is_counting = regex.search("1 2 3 4|one two three four|4 3 2 1|^[01 ]+$", " ".join(said))
        if kind or (len(said) >= 7 and not is_counting and not regex.search(r"\d,", each[0])):
            yield finding(each, kind or "ID")


def _ibans(text: str) -> Iterator[Finding]:
    """As far as the checksum holds, or for one that is mistyped, as far as its groups have digits."""
    for each in _IBAN.finditer(text):
        start, groups, ends = each.start(), each.captures("group"), each.ends("group")
        whole = (end for end in ends if iban.is_valid("".join(text[start:end].split()), check_country=False))
        words = (ends[index - 1] for index, group in enumerate(groups) if index and not digits_in(group))
        end = next(whole, None) or next(words, ends[-1])
        is_grouped = len(groups[0].strip()) == 4 and digits_in(text[start : start + 3])
        is_hash = _HASH.fullmatch(text[start:end]) and text[start : start + 2] not in ("de", "be", "ee")
        if digits_in(text[start:end]) >= 12 and (is_grouped or text[start:end].isalnum()) and not is_hash:
            yield Finding(start, end, "IBAN_CODE")


def _cue(words: list[str]) -> tuple[str | None, bool]:
    """The kind that the words before a number give it, and whether they leave no doubt."""
    words, is_numbered = [word.removesuffix("'s") for word in words], False
    while words:
        kind = kinds_by("cues").get(cue := ending(words, kinds_by("cues")) or "")
        is_of_a_thing = cue == "id" and len(words) > 1 and words[-2] in listed("harmless")
        if kind in (*NUMBERS, "SECRET", "ADDRESS") and not is_of_a_thing:
            return kind, kind != "ADDRESS"
        if (kind := kinds_by("hints").get(words[-1].removesuffix("s"), kinds_by("hints").get(words[-1]))) in NUMBERS:
            return kind, is_numbered
        if regex.search(r"\w{3}(?:nummer|nr)$", words[-1]):  # Kundennummer
            return "ID", True
        if words[-1] not in listed("numbering", "fillers"):
            break
        is_numbered |= words.pop() in listed("numbering")
    is_bare = is_numbered and not (words and words[-1] in listed("harmless"))
    return "ID" if is_bare else None, False


def _codes(text: str) -> Iterator[Finding]:
    last = None
    for each in _CODE.finditer(text):
        start, end = each.span()
        if each["more"] and is_quantity(text, start, end):
            end = each.start("more")
        if prefix := regex.match(r"(\p{L}+)[-/._ ]+", each[0]):  # MRN 4471902, Tel.912345678
            gap = each[0][prefix.end() - 1]
            is_cue = _cue([folded(prefix[1])])[0] and (gap in ". " or not prefix[1].isupper())
            if is_cue or (gap == " " and not _cue(before(text, start))[0]):
                start += prefix.end()
        kind = _kind_of_code(text, start, end)
        if not kind and last and _NEXT_IN_A_LIST.fullmatch(text, last.end, start) and not is_quantity(text, start, end):
            is_alike = abs(digits_in(text[start:end]) - digits_in(text[last.start : last.end])) <= 2
            kind = (
                last.kind
                if is_alike and not regex.match(r"\S*[ -]\p{Ll}{4}", text, pos=start, endpos=start + 30)
                else None
            )
        if kind:
            yield (last := Finding(start, end, kind))


def _kind_of_code(text: str, start: int, end: int) -> str | None:
    code = text[start:end]
    if (digits := digits_in(code)) < 2 and len(code) < 5:
        return None
    words = before(text, start)
    kind, is_sure = _cue(words)
    if is_sure and len(code) >= (6 if kind == "PHONE_NUMBER" else 3) and not is_quantity(text, start, end):
        return kind if digits >= 6 or not (_AMOUNT.fullmatch(code) or regex.fullmatch(r"\p{L}{3,}-?\d", code)) else None
    if is_harmless(text, start, end):
        return None
    if kind == "ID" and not is_sure and words[-1:] == ["code"] and digits < 5:
        return None
    is_mixed = regex.fullmatch(r"(?=.*[A-Z].*[A-Z])[A-Z\d]{6,}", code)
    if kind and digits >= (5 if kind == "PHONE_NUMBER" else 4 if code.isdigit() else 1 if is_mixed else 3):
        return kind
    if digits >= (9 if " " in code else 6) and not code.endswith(
        "000"
    ):  # "my passport, which expires soon, is 533380006"
        near = (kinds_by("cues").get(word) or kinds_by("hints").get(word) for word in reversed(words))
        if kind := next((each for each in near if each in NUMBERS), None):
            return kind
    first = code.partition(" ")[0]
    if regex.fullmatch(r"[A-Z\d]+(?:[-/_][A-Z\d]+)*", first) and not regex.match(
        r"\d{4}-\d\d-\d\d|\d\d?[-/]\w+[-/]\d+$", first
    ):
        has_letters = regex.search("[A-Z]", first)
        return "ID" if digits_in(first) >= (5 if has_letters else 9) and (has_letters or first.count("-") > 1) else None
    return None
