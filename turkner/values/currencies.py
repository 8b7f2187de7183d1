"""Currencies by name, symbol and ISO 4217 code."""

from turkner.text.casing import fold

# Dinars, pesos, francs and the like are settled only by their country.
_SPELLINGS = {
    "TRY": "₺,tl,ytl,lira,türk lira,yeni türk lira,t lira",
    "TRL": "",
    "USD": "$,dolar,abd dolar,amerikan dolar,amerika dolar,us dolar,us $,abd $,usd $",
    "EUR": "€,euro,avro,yuro,öyro",
    "GBP": "£,sterlin,pound,paund,ingiliz sterlin,ingiliz pound",
    "JPY": "yen,japon yen,jp ¥",
    "CNY": "yuan,çin yuan,rmb,cn ¥",
    "RUB": "₽,ruble,rus ruble",
    "CHF": "isviçre frank,isviçre frang",
    "FRF": "fransız frank,fransız frang",
    "DEM": "dm,mark,alman mark",
    "ITL": "liret,italyan liret",
    "CAD": "kanada dolar,c $,ca $,can $",
    "AUD": "avustralya dolar,a $,au $",
    "NZD": "yeni zelanda dolar,nz $",
    "HKD": "hong kong dolar,hk $",
    "SGD": "singapur dolar,s $,sg $",
    "TWD": "tayvan dolar,yeni tayvan dolar,nt $",
    "BRL": "brezilya real,r $",
    "MXN": "meksika peso,mx $",
    "ARS": "arjantin peso",
    "SAR": "suudi riyal,suudi arabistan riyal",
    "QAR": "katar riyal",
    "IRR": "iran riyal",
    "KWD": "kuveyt dinar",
    "IQD": "irak dinar",
    "JOD": "ürdün dinar",
    "LYD": "libya dinar",
    "RSD": "sırp dinar,sırbistan dinar",
    "AED": "bae dirhem",
    "MAD": "fas dirhem",
    "SYP": "suriye lira",
    "LBP": "lübnan lira",
    "EGP": "mısır lira,mısır pound,e £",
    "AZN": "₼,azerbaycan manat",
    "GEL": "₾,lari,gürcistan lari",
    "KZT": "₸,tenge,kazakistan tenge",
    "BGN": "leva,bulgar leva",
    "RON": "rumen ley,romanya ley",
    "UAH": "₴,grivna,ukrayna grivna",
    "PLN": "zloti,polonya zloti",
    "HUF": "forint,macar forint",
    "CZK": "çek kron,çek koruna",
    "SEK": "isveç kron",
    "NOK": "norveç kron",
    "DKK": "danimarka kron",
    "INR": "₹,hint rupi,hindistan rupi",
    "PKR": "pakistan rupi",
    "KRW": "₩,won,kore won,güney kore won",
    "ILS": "₪,şekel,israil şekel",
    "ZAR": "güney afrika rand",
    **dict.fromkeys("BHD OMR THB MYR IDR PHP VND CLP COP UZS TMT BYN ISK MKD BAM TND".split(), ""),
    **dict.fromkeys("DZD NGN CNH XAU XAG".split(), ""),
}
_NAMES = [
    (tuple(name.split()), code)
    for code, names in _SPELLINGS.items()
    for name in names.split(",")
    if name
]
SYMBOLS = "₺$€£¥₽₼₾₸₴₹₩₪"
CODES = [*map(str.lower, _SPELLINGS), "tl", "ytl", "dm", "rmb"]
NAMES = sorted({name[-1] for name, _ in _NAMES} - {*SYMBOLS, *CODES})
# One or two letters are a country only when glued to a symbol, as in `HK$`.
COUNTRIES = sorted({word for name, _ in _NAMES for word in name[:-1] if len(word) > 2} - {"usd"})
ISO_CODES = {(code.lower(),): code for code in _SPELLINGS} | {
    tuple(map(fold, name)): code for name, code in _NAMES
}
# These are also everyday words or abbreviations.
DOUBTFUL = frozenset(
    "yen mark won real rand ley lari koruna pound dm gel sar sek dem mad bam ron nok rub cop php "
    "zar cad ars isk aud".split()
)
HUNDREDTHS = {
    **dict.fromkeys(["kurus", "krs", "kr"], ("TRY",)),
    **dict.fromkeys(["sent", "cent"], ("USD", "EUR")),
}
