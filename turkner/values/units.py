"""Units of measure: each standard symbol with the ways to write it."""

from turkner.text.casing import fold

# The names take suffixes; what stands after the bar does not.
_SPELLINGS = {
    "mm": "milimetre milim | mm",
    "cm": "santimetre santim | cm",
    "m": "metre | m mt",
    "km": "kilometre | km",
    "nm": "nanometre |",
    "in": "inç inch |",
    "mi": "| mil",
    "m²": "metrekare | m2 m²",
    "cm²": "santimetrekare | cm2 cm²",
    "km²": "kilometrekare | km2 km²",
    "daa": "dekar dönüm |",
    "ha": "hektar |",
    "m³": "metreküp metreküb | m3 m³",
    "cm³": "santimetreküp | cm3 cm³ cc",
    "ml": "mililitre | ml",
    "cl": "santilitre | cl",
    "l": "litre | l lt",
    "bbl": "varil |",
    "µg": "mikrogram | mcg µg",
    "mg": "miligram | mg",
    "g": "gram | g gr",
    "kg": "kilogram kilo | kg",
    "t": "ton |",
    "oz": "ons |",
    "ct": "karat |",
    "°C": "santigrat | °c",
    "°F": "fahrenhayt | °f",
    "°": "derece | °",
    "km/h": "| km/h km/s km/sa km/saat kmh",
    "m/s": "| m/s m/sn",
    "W": "watt vat | w",
    "kW": "kilovat kilowatt | kw",
    "MW": "megavat megawatt | mw mwe mwp",
    "GW": "gigavat gigawatt | gw",
    "Wh": "| wh",
    "kWh": "kilovatsaat | kwh",
    "MWh": "megavatsaat | mwh",
    "GWh": "gigavatsaat | gwh",
    "TWh": "teravatsaat | twh",
    "V": "volt | v",
    "kV": "kilovolt | kv",
    "A": "amper |",
    "mAh": "| mah",
    "Hz": "hertz | hz",
    "kHz": "| khz",
    "MHz": "| mhz",
    "GHz": "| ghz",
    "kB": "kilobayt | kb",
    "MB": "megabayt megabyte | mb",
    "GB": "gigabayt gigabyte | gb",
    "TB": "terabayt terabyte | tb",
    "Mbps": "megabit | mbps mbit",
    "Gbps": "gigabit | gbps gbit",
    "MP": "megapiksel | mp",
    "hp": "beygir | hp bg",
    "rpm": "| rpm",
    "bar": "| bar",
    "dB": "desibel | db",
    "BTU": "| btu",
    "kcal": "kilokalori | kcal",
    "cal": "kalori |",
    "piece": "adet aded tane |",
}
NAMES = [word for words in _SPELLINGS.values() for word in words.partition("|")[0].split()]
SYMBOLS = [word for words in _SPELLINGS.values() for word in words.partition("|")[2].split()]
STANDARD = {
    fold(word): unit
    for unit, words in _SPELLINGS.items()
    for word in words.replace("|", " ").split()
}
# Names of two words, by their standard parts.
COMPOUNDS = {
    ("°", "°C"): "°C",
    ("°C", "°"): "°C",
    ("kW", "saat"): "kWh",
    ("MW", "saat"): "MWh",
    ("GW", "saat"): "GWh",
    ("m", "kare"): "m²",
    ("km", "kare"): "km²",
    ("m", "kup"): "m³",
    ("kg", "g"): "kg",
    ("kg", "m"): "km",
}
NAMES += ["kare", "küp"]
