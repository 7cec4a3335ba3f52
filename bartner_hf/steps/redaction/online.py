"""E-mail and web addresses, user names, passwords and keys."""

import ipaddress
from collections.abc import Iterator

import regex

from .words import ALNUM, END, START, Finding, any_of, before, ending, folded, kinds_by, listed, matches

_AT, _DOT = r"(?: ?[(\[{]at[)\]}] ?| arroba )", r"(?: ?[(\[{]dot[)\]}] ?| dot | punto | point | punkt )"
_EMAIL = regex.compile(
    rf"(?i){START}(?:{ALNUM}(?:{ALNUM}|[._%+'-]){{0,63}}+(?:@| @ (?=[\w-]+\.[a-z])|@ (?=[\w-]+\.[a-z]))"
    rf"{ALNUM}[\w-]{{0,62}}+(?:\.{ALNUM}(?:{ALNUM}|-){{0,62}}+){{0,6}}(?<=\p{{L}}{{2}})"
    rf"|[\w.+-]{{1,40}}+(?:(?:{_DOT}| underscore | dash )\w{{1,30}}+){{0,3}}"
    rf"(?:{_AT}[\w-]{{1,40}}+(?:(?:{_DOT}|\.)\w{{2,30}}+){{1,3}}| at [\w-]{{1,40}}+(?:{_DOT}\w{{2,30}}+){{1,3}}"
    r"| at (?:gmail|yahoo|hotmail|outlook|icloud|proton(?:mail)?)(?:\.\w{2,3}){1,2}))"
)
_REST = r"""(?:[^\s<>"'`()\[\]{}|\\，。、]|\([^\s()"]{0,200}\)|'(?=\w))"""
_URL = regex.compile(
    rf"{START}(?<![@.-])(?:(?i:[a-z][a-z\d+]{{1,20}}://|www\.|git@[\w.-]{{3,60}}:){_REST}+"
    rf"|(?:[A-Za-z\d][A-Za-z\d-]{{0,62}}+\.){{1,6}}(?:[a-z]{{2,12}}(?<=\w{{3}}\.\w+|t\.co|t\.me)(?::\d+)?/\w{_REST}*"
    rf"|{any_of('domains')}{END}(?![.(]\w|[(@])(?::\d+)?))(?<![.,;:!?*])"
)
_IP4 = regex.compile(rf"{START}(?<!\d\.)(?:(?:25[0-5]|2[0-4]\d|[01]?\d?\d)(?:\.|\[\.\])){{3}}\d{{1,3}}{END}(?!\.\d)")
_IP6 = regex.compile(r"(?<![\w:])(?:\p{AHex}{0,4}:){2,7}(?:\d{1,3}(?:\.\d{1,3}){3}|\p{AHex}{1,4}|(?<=::))(?!\w)")
_VERSIONS = {"version", "versions", "ver", "v", "build", "release", "firmware", "driver", "kernel", "section", "oid"}
_VERSIONS |= {"upgrade", "upgraded", "downgrade", "downgraded", "patch", "clause", "chapter", "sdk"}
_HANDLE = regex.compile(
    rf"(?<![\w@./])@(?!{any_of('decorators')}\b|\d+(?:[ap]m)?\b)\w{{2,40}}+(?:[.-]\w{{1,30}}+){{0,3}}+(?![(/])"
    r"|(?<=^|\bRT |\bvia |@ \w+ )@ \w{2,40}|(?<!\S)@ (?=\w*(?:\p{L}[\d_]|\p{Ll}\p{Lu}))\w{2,40}"  # cut into words
    r"|(?<![\w/])/?u/[\w-]{3,30}|\b\p{L}[\w.]{2,30}#\d{4}\b"
)
_HOME = regex.compile(
    r"(?i)(?:/home/|[/\\]Users[/\\]{1,2}|Documents and Settings\\{1,2}|(?<=\s)~(?=[a-z]\w+/)"
    r"|(?-i:\b[A-Z]{3,15})\\{1,2}(?=[a-z]))"
    r"(?!(?:public|shared|default|user|ubuntu|runner|me)\b)(?P<it>\w[\w.-]{0,40}(?: \w{1,30}(?=[/\\]))?)(?<!\.)"
    r"|(?:\bssh (?=\S+@)|\s-u |--user(?:name)? )(?!root\b)(?P<it>[a-z][\w-]{2,40})(?![.\w]*\.py)"
    r"|\b(?:(?:logs?|logged|logging|signs?|signed) (?:in|on) as|posts as|(?:password|publickey) for(?: invalid user)?"
    r"(?= \S+ from)|(?:invalid|for) user) (?!(?:an?|the|root|admin)\b)(?P<it>\w[\w.-]{1,40})(?<!\.)"
)
_KEY = regex.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]|-(?!----))*+(?:-----END [A-Z ]{0,50}-----)?"
    rf"|{START}(?:(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|hf|npm|whsec)[-_](?=[\w-]{{0,60}}\d)[\w-]{{10,}}"
    r"|A[KS]IA[A-Z\d]{12,}|AIza[\w-]{20,}|eyJ[\w-]{8,}+(?:\.[\w-]++){0,2})"
    r"|(?<=\b(?:Bearer|Basic) )(?=[\w.~+/-]{0,60}[\d=])[\w.~+/-]{8,}=*|(?<=;base64,)[\w+/]+=*"
)
_OPAQUE = regex.compile(r"(?<![\w+/-])[A-Za-z\d+/_-]{10,}+={0,2}")
_PASSWORD = regex.compile(
    r"""(?<![^\s,"'=:])(?=[\w!@#$%&*]{0,40}\d)\p{L}{3,}+(?:\d++[!@#$%&*]++|[!@#$%&*]++\d++)(?![^\s,"'.;)])"""
)
_CODE_OR_MASK = regex.compile(r"[\[$<{*%]|[\w.]+\(|(?:os|process|self|config|env|settings)\.")
_VALUE = regex.compile(
    r"""(?<=[\s:=]|は)(?:(?P<q>["'`“‘])(?P<it>[^"'`”’\n]{1,100})["'`”’]|(?P<it>[^\s"'`:=][^\s"]{2,199}+))"""
)
_LINKS = {"is", "was", "es", "ist", "lautet", "est", "e", "は"}


def find_online(text: str) -> Iterator[Finding]:
    yield from matches(_URL, text, "URL")
    yield from matches(_EMAIL, text, "EMAIL_ADDRESS")
    for each in matches(_IP4, text, "IP_ADDRESS"):
        words = before(text, each.start)
        is_small = all(len(part) < 3 for part in text[each.start : each.end].split(".")[:2])
        if "ip" in words or _VERSIONS.isdisjoint(words if is_small else words[-1:]):
            yield each
    yield from (each for each in matches(_IP6, text, "IP_ADDRESS") if _is_ip6(text[each.start : each.end]))
    yield from matches(_KEY, text, "SECRET")
    yield from (each for each in matches(_OPAQUE, text, "SECRET") if _is_random(text[each.start : each.end]))
    yield from matches(_PASSWORD, text, "SECRET")
    yield from matches(_HANDLE, text, "USERNAME")
    yield from matches(_HOME, text, "USERNAME")
    yield from _credentials(text)


def is_made_up(word: str) -> bool:
    """Whether it has what no word of a language has: a digit, a sign or a capital inside."""
    return bool(
        regex.search(r"\p{L}[\d_.!@#$%&*+]+[\p{L}\d]|\p{L}\d|\d\p{L}{3}|\p{Ll}\p{Lu}|\w[_@#$%&*]|\w-\w+-\w", word)
    )


def is_code_or_mask(word: str) -> bool:
    """Whether it only stands for a password, as os.environ and [REDACTED] do."""
    return bool(_CODE_OR_MASK.match(word)) and not regex.search(r"\d", word)


def _is_ip6(text: str) -> bool:
    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return bool(regex.search(r"\p{AHex}{3}", text) and regex.search(r"\d", text) and len(text) > 6)


def _is_random(text: str) -> bool:
    """A key changes between capitals, small letters and digits far more often than a path or a name in code."""
    runs = regex.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", text)
    is_short = len(text) < 24
    if is_short and not regex.fullmatch(r"(?![A-Z]{3})[A-Za-z\d]+", text):
        return False
    return all(regex.search(kind, text) for kind in ("[a-z]", "[A-Z]", r"\d")) and len(runs) > (
        0.55 if is_short else 0.3
    ) * len(text)


def _credentials(text: str) -> Iterator[Finding]:
    """As in "my password is hunter2". With a colon it is a field."""
    for each in _VALUE.finditer(text):
        value = each["it"] if each["q"] else each["it"].rstrip(".,;)?")
        is_last = each.end() == len(text) or value != each["it"] or text[each.end()] in "\r\n"
        if not (each["q"] or is_last or is_made_up(value)) or folded(value) in listed("verdicts", "grammar", "roles"):
            continue
        words, is_linked = before(text, each.start()), False
        if not regex.search(r"""[\w:=] ?$""", text[max(0, each.start() - 2) : each.start()]):
            continue
        while words and words[-1] in listed("fillers") and not ending(words, kinds_by("cues")):
            is_linked |= words.pop() in _LINKS
        if is_linked and (
            links := [at for at in range(-min(4, len(words)), 0) if words[at] in ("for", "on", "at", "to")]
        ):
            words = words[: links[0]]  # "the password for the router is"
        cue = kinds_by("cues").get(ending(words, kinds_by("cues")) or "")
        kind = cue or kinds_by("hints").get(words[-1] if words else "")
        is_word = regex.search(r"(?:ed|ing|ly|ble)$", value) or not (cue and is_linked)
        is_other = (
            regex.match(r"\w+=", value) or is_code_or_mask(value) or (kind == "SECRET" and not cue and value.isalpha())
        )
        if (
            kind in ("SECRET", "USERNAME")
            and value
            and not is_other
            and (is_made_up(value) or (each["q"] and cue) or not is_word)
        ):
            yield Finding(each.start("it"), each.start("it") + len(value), kind)
