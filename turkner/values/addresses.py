"""Addresses on the internet: e-mail, links, handles and IP numbers, typed or spoken."""

import re
from collections.abc import Iterator
from ipaddress import ip_address

from turkner.text.tokens import Kind, split_chunk
from turkner.values.runs import NUMBER_WORD, groups_in
from turkner.values.serials import CHECKED, CUED, GUESSED, Found

_ENDINGS = "com|kom|net|org|edu|gov|info|biz|gen|bel|av|k12|io|co|me|de|uk|nl|fr|ru|tr|te re"
_PROVIDERS = "gmail|hotmail|outlook|yahoo|yandex|icloud|mynet|windowslive|protonmail"
_DOT = r"(?: ?\. ?| ?[\[({](?:dot|nokta)[\])}] ?| nokta | dot )"
_AT = re.compile(r"@|[\[({](?:at|et)[\])}]| (?:et|at|et isareti|kuyruklu a) ")
_DOMAIN = re.compile(
    rf" ?(?:(?P<typed>[\w*-]{{1,63}}+(?:\.[a-z0-9-]{{1,63}}+){{0,3}}\.[a-z]{{2,24}}+)(?! nokta )"
    rf"|[\w-]{{1,63}}+(?:{_DOT}[\w-]{{1,63}}+)??(?:{_DOT}(?:{_ENDINGS})\b)"
    rf"(?:{_DOT}(?:tr|te re|uk)\b)?"
    rf"|(?:{_PROVIDERS})(?:[ ,]?[ck]om)?\b)"
)
_JOINED = r"(?:\.| \. | ?[\[({](?:dot|nokta)[\])}] ?| (?:nokta|dot|alt ?(?:tire|cizgi)|tire) )"
_LOCAL = re.compile(
    rf"(?<![\w*+-])[\w*+%-]++(?:{_JOINED}[\w*+%-]++)*+(?: (?:[0-9]++|(?:{NUMBER_WORD})++\b))*+ ?$"
)
_SAID_SIGNS = [
    (re.compile(pattern), sign)
    for pattern, sign in {
        r"[\[({](?:dot|nokta)[\])}]| (?:nokta|dot) ": ".",
        r" alt ?(?:tire|cizgi) ": "_",
        r" tire ": "-",
        r"(?<=\.)te re\b": "tr",
        r"(?<=\.)kom\b": "com",
        r"^(?:(?:dabilyu|ve|w) ?){3}": "www",
    }.items()
]
_SAID_NUMBER = re.compile(rf"(?: (?:{NUMBER_WORD})++\b)++")
_SPOKEN_LINK = re.compile(
    r"\b(?:(?:(?:dabilyu|ve|w) ?){3} ?nokta )?[\w-]{1,63}+ nokta (?:com|kom|net|org|edu|gov)\b"
    r"(?: nokta (?:tr|te re)\b)?"
)
_DOTTED_CHUNK = re.compile(r"\.[a-z]{2}|://")
_HOST = re.compile(
    r"(?<![\w@.-])(?:[a-z0-9-]{1,63}+\.){1,4}?(?:com|net|org|edu|gov|io|info|(?:gen|bel|av|k12)\.tr)"
    r"(?:\.tr)?(?![\w@-])"
)
_HANDLE = re.compile(r"@(?<![\w@].)\w{1,40}+(?:\.[a-z0-9_]{1,30}+){0,3}")
_HANDLE_WORDS = ("kullanici adi", "rumuz", "nick", "insta", "telegram", "twitter", "tiktok", "snap")
_NAMED_HANDLE = re.compile(
    r"(?:kullanici adi\w*|rumuz\w*|nick\w*|(?:instagram|insta|twitter|tiktok|telegram|snapchat)"
    r"(?:im|m| (?:hesab|adres|adi)\w*|(?= ?:)))"
    r" ?:? ?(?=[\w.]*[a-z])(\w{1,30}+(?:\.\w{1,30}+)*+)(?!@)"
)
_IPV4 = re.compile(
    r"[0-9](?<![\w.,/].)[0-9]{0,2}(?:(?:\.| nokta )[0-9]{1,3}){3}(?![.,]?[0-9]|[a-z])"
)
_IPV6 = re.compile(r"(?<![\w:])(?:[0-9a-f]{0,4}+:){2,7}[0-9a-f]{1,4}+(?![\w:])")
_NAMES_IP = re.compile(r"\b(?:ip|ipv4|dns|sunucu|modem|ping|host|gateway|ag gecidi)")
_NAMES_OTHER = re.compile(r"(?:surum|versiyon|version|madde|bolum|gtip|build)\S* ?$")
_LONGEST_LOCAL = 100


def _typed(said: str) -> str:
    """`ali nokta kaya otuz dort` → `ali.kaya34`."""
    for pattern, sign in _SAID_SIGNS:
        said = pattern.sub(sign, said)
    digits = _SAID_NUMBER.sub(
        lambda match: "".join(group.digits for group in groups_in(said, *match.span())), said
    )
    return digits.replace(" ", "")


def _emails(written: str, text: str) -> Iterator[Found]:
    for sign in _AT.finditer(text):
        domain = _DOMAIN.match(text, sign.end())
        local = domain and _LOCAL.search(text, max(0, sign.start() - _LONGEST_LOCAL), sign.start())
        if not domain or not local:
            continue
        is_spaced = local[0][-1] == " " and sign[0] == "@" and domain[0][0] != " "
        is_known = re.match(rf" ?(?:{_PROVIDERS})", domain[0])
        # `kontrol et trendyol.com` is a verb, and `bak @ayse.kaya` a handle.
        if not is_known and (is_spaced or (sign[0][0] == " " and domain["typed"])):
            continue
        if (is_spaced or sign[0][0] == " ") and not re.search(rf"{_DOT}|om$", domain[0]):
            continue
        start, end = local.start(), domain.end()
        address = f"{_typed(local[0])}@{_typed(domain[0])}"
        if " " not in text[start:end] and sign[0] == "@":
            address = written[start:end].replace("İ", "i").lower()
        is_whole = "*" not in address and "." in address.partition("@")[2]
        yield Found(start, end, "EMAIL", CHECKED, address if is_whole else None)


def _links(written: str, text: str) -> Iterator[Found]:
    end = 0
    for match in _DOTTED_CHUNK.finditer(text):
        if match.start() < end:
            continue
        start = text.rfind(" ", 0, match.start()) + 1
        end = text.find(" ", match.end()) % (len(text) + 1)
        for offset, token, kind in split_chunk(written[start:end]):
            if kind is Kind.URL:
                yield Found(start + offset, start + offset + len(token), "URL", CHECKED, token)
        # A site's bare name is as much an organization as a link.
        for host in _HOST.finditer(text, start, end):
            yield Found(*host.span(), "URL", GUESSED, host[0])
    for match in _SPOKEN_LINK.finditer(text) if " nokta " in text else ():
        address = _typed(match[0])
        yield Found(
            match.start(), match.end(), "URL", CUED if address[:4] == "www." else GUESSED, address
        )


def _handles(text: str, written: str) -> Iterator[Found]:
    for match in _HANDLE.finditer(text):
        if not match[0][1:].replace(".", "").isdecimal():
            handle = written[match.start() : match.end()]
            yield Found(
                match.start(), match.end(), "HANDLE", CHECKED, handle.replace("İ", "i").lower()
            )
    is_named = any(map(text.__contains__, _HANDLE_WORDS))
    for match in _NAMED_HANDLE.finditer(text) if is_named else ():
        if not match[1].isalpha() or ":" in match[0]:
            yield Found(match.start(1), match.end(1), "HANDLE", CUED, "@" + match[1])


def _ip_numbers(text: str, is_cued: bool) -> Iterator[Found]:
    six = _IPV6.finditer(text) if "::" in text or text.count(":") >= 7 else ()
    for match in (*_IPV4.finditer(text), *six):
        try:
            address = ip_address(match[0].replace(" nokta ", "."))
        except ValueError:
            continue
        before = text[max(0, match.start() - 30) : match.start()]
        is_named = is_cued or _NAMES_IP.search(before + " " + text[match.end() :][:12])
        if address.version == 4 and not is_named:
            parts = address.packed
            is_amount = min(parts[1:]) >= 100 and parts[:2] != bytes([192, 168])
            is_section = max(parts) < 32 and parts[:2] != bytes([10, 0])
            if is_amount or is_section or _NAMES_OTHER.search(before):
                continue
        if address.version == 4 or len(match[0]) > 6 or is_named:
            yield Found(match.start(), match.end(), "IP", CHECKED, str(address))


def find_addresses(written: str, text: str, heading: str) -> Iterator[Found]:
    """`text` is `written`, folded, with spaces for line ends. What is found may overlap."""
    yield from _emails(written, text)
    yield from _links(written, text)
    yield from _handles(text, written)
    yield from _ip_numbers(text, heading == "IP")
