"""What a file's first bytes say: that it is no text, or that it is in a Unicode encoding."""

import codecs
import re
import sys

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's mark, with which it starts
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_TURKISH_IN_UTF8 = re.compile("|".join("çğıöşüÇĞİÖŞÜ’“”₺").encode())
_PLAIN_ASCII = re.compile(rb"[\t\n\r -~]{4,}")
_SIGNATURES = {
    b"%PDF-": "is a PDF; end its name in .pdf, or add --input-format pdf",
    b"PK\x03\x04": "is a zip or Office file; unpack it, or end its name in .docx or .xlsx",
    b"\xd0\xcf\x11\xe0": "is an old or encrypted Office file; save it as .docx or .xlsx",
    b"\x1f\x8b\x08": "is gzipped; end its name in .gz, or unpack it",
}
_SAMPLE_BYTES = 2000
_UTF8_CODE_PAGE = 65001


def encoding_of(start: bytes, named: str) -> str:
    """The named encoding, unless the file is plainly in Unicode.

    One `--encoding` serves a run's texts and lists, of which often only some are not UTF-8.
    """
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    if _is_wide(named) and _PLAIN_ASCII.fullmatch(start[:_SAMPLE_BYTES]):
        return "utf-8"
    if named != "utf-8" and _TURKISH_IN_UTF8.search(start):
        try:
            codecs.getincrementaldecoder("utf-8")().decode(start)
        except UnicodeDecodeError:
            return named
        return named if b"\0" in start else "utf-8"
    return named


def why_no_text(start: bytes, encoding: str) -> str | None:
    """The cause and the fix, if a file that starts so cannot be text in this encoding."""
    for signature, reason in _SIGNATURES.items():
        if start.startswith(signature):
            return reason
    sample = start[:_SAMPLE_BYTES]
    if _is_wide(encoding) or b"\0" not in sample:
        return None
    # In UTF-16, every other byte of a Latin letter is zero.
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) / 4, 2) and min(even, odd) < len(sample) / 20:
        order = "be" if even > odd else "le"
        return f"is UTF-16 without a byte-order mark; add --encoding utf-16-{order}"
    if sample.count(0) > 2 and "\ufffd" in sample.decode(errors="replace")[:-1]:
        return "is a binary file, not text; save its text as UTF-8"
    return None


def _is_wide(encoding: str) -> bool:
    return codecs.lookup(encoding).name.startswith(("utf-16", "utf-32"))


def console_encoding() -> str | None:
    """What a Windows console writes into a pipe, if that is not UTF-8."""
    if sys.platform == "win32":
        from turkner.windows import console_code_page

        if (page := console_code_page()) != _UTF8_CODE_PAGE:
            return f"cp{page}"
    return None
