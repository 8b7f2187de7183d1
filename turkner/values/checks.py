"""Check digits and numbering plans. The libraries take 0.1 s to import, so that waits for a use."""


def is_national_id(digits: str) -> bool:
    from stdnum.tr import tckimlik

    return bool(tckimlik.is_valid(digits))


def is_tax_id(digits: str) -> bool:
    from stdnum.tr import vkn

    return bool(vkn.is_valid(digits))


def is_iban(compact: str) -> bool:
    from stdnum import iban

    return bool(iban.is_valid(compact, check_country=False))


def is_card(digits: str) -> bool:
    from stdnum import luhn

    is_amex = len(digits) == 15 and digits.startswith(("34", "37"))
    is_issued = len(digits) == 16 and digits.startswith(("2", "35", "4", "5", "6", "9792"))
    return (is_amex or is_issued) and bool(luhn.is_valid(digits))


def standard_phone(dialled: str, strict: bool = True) -> str | None:
    """E.164 for a number as it is dialled in Turkey. Without `strict`, its length is enough."""
    import phonenumbers

    try:
        number = phonenumbers.parse(dialled, "TR")
    except phonenumbers.NumberParseException:
        return None
    fits = phonenumbers.is_valid_number if strict else phonenumbers.is_possible_number
    if not fits(number):
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
