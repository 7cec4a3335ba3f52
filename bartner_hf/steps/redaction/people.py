"""Names of people that a title, a greeting or their script gives away, and what is no name."""

from collections.abc import Iterator

import regex

from .words import (
    CAPITALISED,
    END,
    LETTER,
    START,
    WORD,
    Finding,
    any_of,
    before,
    ending,
    finding,
    folded,
    kinds_by,
    listed,
    matches,
    words_of,
)

TITLES = ("men", "women", "titles")

_PART = regex.compile(
    rf"(?P<gap> {{0,2}}(?:{any_of('particles')} ){{0,2}})"
    rf"(?:(?P<initial>\p{{Lu}}\.(?:-?\p{{Lu}}\.){{0,3}}|Mª|M\.ª|[AI](?= *(?:[\r\n]|$)))|{CAPITALISED})"
)
_TITLE = regex.compile(
    rf"{START}(?:{any_of(*TITLES)}(?:\.? {{1,2}}|\.)|(?:MRS?|DR)\.? (?=\p{{Lu}}{{3}})|M\. (?=\p{{Lu}}\p{{Ll}}))"
)
_AFTER_A_SURE_TITLE = regex.compile(r"\b(?:Mrs?|Ms|Dr)\.? (?!President|Chair)(?P<it>\p{Lu}\p{Ll}+)\b(?!:)")  # Mr Driver
_SMALL_TITLE = regex.compile(r"\b(?:mrs?|dr)\.? (?P<it>\p{Ll}{3,30})\b")
_IN_CODE = regex.compile(r"(?<=\w[-_./]|[@#])|\w+[-_.]\p{Ll}|\w+[(=]")
_JOINED = regex.compile(  # in a path, or as a user name
    r"(?<=[/\\])(?P<given>\p{L}{3,20})[._-](?!\p{L}{2,4}(?![\w./\\]))\p{L}{2,30}"
    r"|(?<![\w.])(?P<given>\p{Ll}{3,20})\.\p{Ll}{5,30}\b(?!\()"
)
_PAYEE = regex.compile(r"\b(?:TO|FROM) (?P<it>(?:(?![AI] )\p{Lu}\.? ){1,2}\p{Lu}[\p{Lu}'-]{2,30})\b")
_BY_FORM = regex.compile(
    rf"{START}(?<!\.)(?!U\.[SKN]\.|[AP]\.M\.|P\.[SO]\.|N\.B\.|D\.C\.|E\.U\.|M\.D\.|[BM]\.[AS]\.|I\.V\.)"
    rf"(?P<it>\p{{Lu}}\. ?\p{{Lu}}\. (?=\p{{Lu}}\p{{Ll}}){CAPITALISED})"
    r"|(?<![\w-])(?:\p{Lu}-){3,20}\p{Lu}(?![\w-])(?<!A-B-C[A-Z-]*)"  # spelled out
    rf"|\b[Tt]he (?P<it>{CAPITALISED}) (?:family|household)\b(?! of (?:\p{{Ll}}))"
    rf"|{START}(?!See |In )(?P<it>{CAPITALISED}(?: {CAPITALISED})?) v\. \p{{Lu}}"
)
_CAPITAL = regex.compile(rf"{START}(?<=[\p{{L}},] )\p{{Lu}}")
_SIGNED = regex.compile(r"(?m)^[ >]{0,4}(?P<words>[\p{L} ]{4,30})[,.!]? *\r?\n\s{0,8}(?=\p{Lu})")
_BY_SCRIPT = regex.compile(
    rf"(?P<it>{any_of('surnames')}(?: ?(?!さん|様|氏|先生|部長|課長|社長|[県市区町駅])\p{{Han}}){{0,3}})"
    rf"(?![県市区町駅])"
    r"|(?P<it>(?<!\p{Han})(?![皆客奥王神]様|皆さん|患者)\p{Han}{1,5}?"
    r"|\p{Katakana}[\p{Katakana}ー・]{1,20})(?=さん|様|氏(?!名)|くん|ちゃん|と申します)"
    r"|(?<=我叫|他叫|她叫|名叫|名字是|名前は|患者|联系人:?)(?P<it>\p{Han}{2,4})"
    r"|(?P<it>[王李张張刘劉陈陳杨楊黄赵趙吴吳周徐孙孫马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾]\p{Han}{0,2}?)"
    r"(?=先生|女士|小姐|医生|老师|经理|教授)"
    r"|(?P<it>\p{Katakana}[\p{Katakana}ー]{1,12}・\p{Katakana}[\p{Katakana}ー・]{1,20})"
    r"|\b(?P<it>[김이박최정강조윤장임한오서신권황안송류홍]\p{Hangul}{2})(?= ?(?:씨|님|입니다))"
    # A few words of another script in a Latin sentence
    r"|(?<=\p{Latin}[,:]? \(?|^)(?P<it>[\p{Han}\p{Hangul}]{1,4} ?[\p{Han}\p{Hangul}\p{Hiragana}]{1,4}"
    r"|[\p{Arabic}\p{Hebrew}\p{Devanagari}]{2,15}(?: [\p{Arabic}\p{Hebrew}\p{Devanagari}]{2,15}){1,3})"
    r"(?=\)?,? \(?\p{Latin}|(?<!^\S+)[.,)]|(?<!^[^\p{Latin}]+)$)"
)
_CYRILLIC = r"(?=[\p{Cyrillic}\p{Greek}])\p{Lu}\p{Ll}{1,30}(?:-\p{Lu}\p{Ll}{1,30})?"
_EASTERN = regex.compile(
    rf"\b(?:(?:{_CYRILLIC}|[А-Я]\.) ?){{0,2}}{_CYRILLIC}(?<=\w\w(?:[оеё]в|ин|ын)(?:а|у|ой|ым|е)?"
    rf"|ск(?:ий|ая|ого|ой|ому)|енко|[чн]ук|ич[аеу]?|вн[аеуы])\b"
    rf"(?: {_CYRILLIC}| ?[А-Я]\.){{0,2}}|\b{_CYRILLIC}(?: {_CYRILLIC}){{1,2}}\b"
)
_AFTER_EPONYM = regex.compile(
    r"(?:[-–](?P<last>\p{Lu}\p{L}+)){0,2}(?P<owns>['’]s?)?[- ](?P<one>\p{L}+)(?:[- ](?P<two>\p{L}+))?"
)
_OF = ("de", "of", "di", "van")
_REST_OF_WORD = regex.compile(rf"(?:(?<={LETTER}){LETTER}{{0,40}}(?:-{LETTER}{{2,40}}(?<!-\p{{Ll}}{{5,}}))?)?")
_INITIALS_BEFORE = regex.compile(rf"(?r){START}(?<!\.)(?:\p{{Lu}}\.[- ]?){{1,3}}")
_OFFICE_BEFORE = regex.compile(rf"(?r){START}{any_of('offices')} ")
_SURNAME_BEFORE = regex.compile(rf"(?r){START}(?<=(?:^|[\n:\t] *|\b(?:NAME|PATIENT|PT) +))\p{{Lu}}{{2,30}}, ")


def find_people(text: str) -> Iterator[Finding]:
    starts = [each.end() for each in _TITLE.finditer(text) if each[0] != "M. " or text[each.start() - 2 :][:1] != "."]
    for each in _CAPITAL.finditer(text):
        if ending(words := before(text, each.start()), listed("introductions", "kin")):
            starts += [each.start()] if text[each.start() - 2] != "," or words[-1] in listed("kin") else []
    for each in _SIGNED.finditer(text):
        is_alone = regex.match(r" *(?:[\r\n,|\"]|$)", text, pos=name_end(text, each.end()))
        starts += [each.end()] if is_alone and ending(words_of(each["words"]), listed("farewells")) else []
    for start in starts:
        name = text[start : (end := name_end(text, start))]
        is_acronym = (
            name.isupper()
            and name.isalpha()
            and len(name) < 6
            and not _TITLE.search(text, max(0, start - 5), start + 3)
        )
        if name and not is_acronym and not names_nobody(name):
            yield Finding(start, end, "PERSON")
    titled = matches(_AFTER_A_SURE_TITLE, text, "PERSON")
    yield from (each for each in titled if folded(text[each.start : each.end]) in listed("roles"))
    yield from (each for each in matches(_SMALL_TITLE, text, "PERSON") if _may_be_a_name(text[each.start : each.end]))
    by_form = matches(_BY_FORM, text, "PERSON")
    yield from (each for each in by_form if not names_nobody(text[each.start : each.end].rpartition(" ")[2]))
    yield from matches(_PAYEE, text, "PERSON")
    if not text.isascii():
        yield from matches(_BY_SCRIPT, text, "PERSON")
        yield from matches(_EASTERN, text, "PERSON")


def given_names(text: str) -> Iterator[Finding]:
    """Each common given name, with the names that follow it."""
    for word in WORD.finditer(text):
        if folded(word[0]) in listed("given_names") and not _IN_CODE.match(text, word.start()):
            if word[0].istitle() or (word[0].isupper() and len(word[0]) > 3):
                yield Finding(
                    word.start(), max(word.end(), name_end(text, word.start(), 3 if word[0].isupper() else 6)), "PERSON"
                )
            elif word[0].islower():
                yield finding(word, "PERSON")
    for each in _JOINED.finditer(text):
        if folded(each["given"]) in listed("given_names"):
            yield finding(each, "PERSON")


def _may_be_a_name(word: str) -> bool:
    return not names_nobody(word) and not regex.search(r"(?:ed|ing|ment|ments|appt|visit|told|will|wants)$", word)


def names_nobody(name: str) -> bool:
    """Whether it has only such words as "the", "patient" and "Dr"."""
    return all(word in listed("grammar", "roles", "kin", *TITLES) for word in words_of(name)) and not regex.fullmatch(
        r"(?:\p{Lu}\. ?)+|Ed|Al|Don", name
    )


def name_end(text: str, start: int, most: int = 6) -> int:
    """Where the run of capitalised words and initials that begins at `start` ends."""
    end, is_after_initial = start, False
    for _ in range(most):
        if not (part := _PART.match(text, end)):
            break
        word = folded(part[0][len(part["gap"]) :])
        if not part["initial"]:
            is_key = end > start and regex.match(r"(?:-\w+)?\.? ?[:=@]", text, pos=part.end())
            is_plain = (
                word in listed("grammar", "roles", *TITLES) or word in kinds_by("cues") or word in ("ref", "e-mail")
            )
            is_plain |= end > start and word in listed("institution_starts", "institution_ends", "streets_before")
            is_plain |= end > start and bool(regex.search(r"\p{Lu}{4}(?:ED|ING)$", part[0])) and " " in text[start:end]
            is_new_sentence = (
                is_after_initial and regex.search(r"\p{Ll} \p{Lu}\.$", text[start:end]) and word.endswith(("ed", "ing"))
            )
            if is_key or is_new_sentence or (is_plain and word not in ("ward", "ed", "do", "an")):
                break
        end, is_after_initial = part.end(), bool(part["initial"])
    return end


def with_initials(text: str, name: Finding) -> Finding:
    lead = _INITIALS_BEFORE.match(text, max(0, name.start - 12), name.start)
    return name._replace(start=lead.start()) if lead else name


def whole_name(text: str, name: Finding) -> Finding:
    """With the initials and further surnames that the model left out."""
    start, end = with_initials(text, name).start, _REST_OF_WORD.match(text, name.end).end()
    lead = _SURNAME_BEFORE if text[start:end].isupper() else _OFFICE_BEFORE
    if found := lead.match(text, max(0, start - 40), start):
        start = found.start()
    if regex.search(r"\b\p{Lu}$", text[start:end]) and text.startswith(".", end):
        end += 1
    elif initial := regex.match(rf" (?:\p{{Lu}}\.|(?![AI] )\p{{Lu}}{END}(?![-/'’]))", text, pos=end):
        end = initial.end()
    elif text[start:end].isupper() == bool(regex.match(r" \p{Lu}{2}", text, pos=end)):
        further = name_end(text, end, 2)
        end = (
            further
            if regex.match(r" \p{Lu}", text, pos=end) and not regex.match(r" \p{Lu}", text, pos=further)
            else end
        )
    suffix = regex.match(r",? [JS]r\b", text, pos=end)
    return name._replace(start=start, end=suffix.end() if suffix else end)


def is_eponym(text: str, start: int, end: int) -> bool:
    """As in "Parkinson's disease" and "enfermedad de Crohn", but not in "Anna's test" or "Mr Parkinson's test"."""
    words, earlier = list(WORD.finditer(text, start, end)), before(text, start)
    if not words or (earlier and earlier[-1] in listed(*TITLES)):
        return False
    own = [folded(word[0]) for word in words]
    if _follows_a_lead(earlier) or (len(own) > 2 and _follows_a_lead(own[:2])):
        return (
            len(own) == 1 or "-" in text[start:end] or own[0] in listed("eponym_leads") or own[-1] in listed("eponyms")
        )
    if len(own) == 1 and own[0] in listed("scales") and regex.match(r" (?:\d\d?|[IV]{1,3})\b", text, pos=end):
        return True
    for word, name in zip(words, own, strict=True):  # the finding may hold the head too
        if not (after := _AFTER_EPONYM.match(text, word.end())):
            continue
        head = (
            both
            if (both := folded(f"{after['one']} {after['two']}")) in listed("eponym_heads")
            else folded(after["one"])
        )
        if head in listed("eponym_heads") and after.end("one") >= end - len(after["two"] or "") - 1:
            is_one_word = " " not in text[start : word.end()] and (
                after["one"].islower() or head not in listed("ordinary")
            )
            is_known = name in listed("eponyms") or folded(after["last"] or "") in listed("eponyms")
            if is_known and (is_one_word or head not in listed("doubtful_heads")):
                return True
            return is_one_word and not after["owns"] and head not in listed("doubtful_heads")
    return False


def _follows_a_lead(words: list[str]) -> bool:
    return words[-1:] == ["morbus"] or (len(words) > 1 and words[-1] in _OF and words[-2] in listed("eponym_leads"))
