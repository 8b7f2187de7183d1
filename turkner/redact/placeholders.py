"""`[KİŞİ-1]`: how each label is written in a copy."""

import re

_WORDS = {
    "PERSON": "KİŞİ",
    "ADDRESS": "ADRES",
    "BIRTH_DATE": "DOĞUM-TARİHİ",
    "NATIONAL_ID": "TCKN",
    "TAX_ID": "VKN",
    "PASSPORT": "PASAPORT",
    "CARD": "KART",
    "ACCOUNT": "HESAP",
    "PHONE": "TELEFON",
    "EMAIL": "E-POSTA",
    "URL": "BAĞLANTI",
    "HANDLE": "KULLANICI",
    "PLATE": "PLAKA",
    "LOCATION": "YER",
    "ORGANIZATION": "KURUM",
    "DATE": "TARİH",
    "TIME": "SAAT",
    "MONEY": "TUTAR",
    "PERCENT": "ORAN",
    "PRODUCT": "ÜRÜN",
    "TITLE": "UNVAN",
}
PLACEHOLDER = re.compile(r"\[[A-ZÇĞİÖŞÜ_-]{2,30}-[0-9]{1,9}\]")
UNREAD = "[OKUNAMADI]"  # in place of a line that could not be read


def placeholder(label: str, number: int) -> str:
    return f"[{_WORDS.get(label, label)}-{number}]"
