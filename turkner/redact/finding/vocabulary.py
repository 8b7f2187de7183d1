"""The words that signal personal data, folded. Each list is one bit of a word's `roles`."""

from turkner.text.casing import fold
from turkner.values.numbers import SMALL

(
    GIVEN_NAME,
    NAMING,  # before a name: `soyadım`
    TITLE,  # before a name: `Dr.`
    RELATION,  # before a name, or its label in a form: `eşim`, `davacı`
    HONORIFIC,  # after a name: `Hanım`
    FAMILIAR,  # after a name: `abla`
    NAMED,  # after a name: `isimli`
    FUNCTION_WORD,
    INSTITUTION,  # makes the name before it a company's or a place's: `İnşaat`
    STREET,
    BUILDING,
    DOOR,
    RESIDENCE,
    BIRTH,
    NUMBER,  # in digits or in words
    SECRET,  # before a personal number that has no form of its own: `sicil`
    ONLINE,  # in a spoken address, or before a user name
    FORM_LABEL,  # before a name only with a colon: `Teslim alan:`
    FILLER,  # between a question for a name and its answer
) = (1 << bit for bit in range(19))

MONTHS = "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık".split()

_CASES = (
    "",
    *"a e i u ya ye yi yu da de ta te dan den tan ten in un nin nun la le yla yle".split(),
)
_POSSESSED_CASES = ("", *"na ne ni nu nda nde ndan nden nin nun ndaki ndeki yla yle dir".split())
_OWNERS = (
    "m",
    "im",
    "um",
    "miz",
    "imiz",
    "umuz",
    "muz",
    "niz",
    "iniz",
    "unuz",
    "nuz",
    "si",
    "su",
    "n",
    "in",
)


def _with(words: str, endings: tuple[str, ...]) -> list[str]:
    """Impossible forms do no harm, since nobody writes them."""
    return [word + ending for word in words.split() for ending in endings]


_RELATIONS = """
    es anne baba ogl kiz kardes abi agabey abla amca dayi teyze hala yenge eniste dede nine
    babaanne anneanne torun yegen kuzen gelin damad kayinvalide kayinpeder kaynana koca kari
    nisanli sevgili arkadas komsu cocug bebeg ortag patron mudur sef amir kiraci sahib veli vasi
    vekil muvekkil avukat doktor hekim hemsire ogretmen hoca ogrenci hasta refakatci danisan
    musteri abone uye personel calisan isci eleman yetkili temsilci gorevli sorumlu danisman uzman
    teknisyen usta kurye sofor surucu kapici yonetici sekreter asistan stajyer aday referans eksper
    kasiyer garson muhtar
"""
_PARTIES = """
    davaci davali sanik supheli tanik magdur musteki katilan sikayetci maktul muris mirasci borclu
    alacakli kefil basvuran basvurucu bilirkisi hakim savci katip noter tercuman malik maliki
    sigortali alici satici gonderen gonderici hazirlayan onaylayan duzenleyen yolcu misafir
    katilimci katilimcilar kimden kime cc irtibat kisi sahis cocuk bebek ortak sahip rahmetli
    merhum ben bendeniz sevgili degerli merhaba selam slm mrb gunaydin tesekkurler saygilar
    saygilarimla sevgiler selamlar cocuklari operator agent imza lehtar hamili raportor
    mirasbirakan devreden devralan muhatap gebe ziyaretci vale aza azalar uyeler taniklar davacilar
    davalilar saniklar
"""
_LISTS = {
    NAMING: """
        ad adi adim adiniz adin isim ismi ismim isminiz ismin isimleri adlari soyad soyadi soyadim
        soyadiniz adinizi soyadinizi isminizi soyisminizi soyisim soyismi soyismim soyisminiz
        adsoyad lakabi lakabim name surname
    """.split(),
    TITLE: """
        sayin sn dr doktor av avukat prof doc uzm op dt ecz hem ogr muh stj bay bayan mr mrs ms psk
        dyt fzt smmm ars gor yrd
    """.split(),
    RELATION: [*_with(_RELATIONS, ("", "i", "u", *_OWNERS)), *_PARTIES.split()],
    FORM_LABEL: "ana veren alan eden yazan ilgili from to".split(),
    FILLER: """
        neydi nedir ne alabilir ogrenebilir miyim miyiz soyler misiniz rica edebilir lutfen tabii
        tabi ki evet e ee eee ii iii sey benim de da ise efendim hemen musteri
    """.split(),
    HONORIFIC: [
        *_with("bey hanim beyefendi hanimefendi efendi", (*_CASES, "ler", "lar", "dir", "cigim")),
        *"hn hnm bay".split(),
    ],
    FAMILIAR: _with(
        "abi abim agabey abla ablam amca amcam dayi dayim teyze teyzem hala halam yenge yengem "
        "eniste dede dedem nine hoca hocam usta ogretmen ogretmenim baskan kardes kardesim cavus",
        _CASES,
    ),
    NAMED: """
        isimli adli adinda adindaki isminde ismindeki adina diye soyadli soyisimli lakapli ailesi
        ailesinin cifti oglu kizi tarafindan ben
    """.split(),
    FUNCTION_WORD: """
        ve ile veya ya da de ki mi mu ama fakat ancak icin gibi kadar diye ise bir bu su soy o ben
        sen biz siz bana sana ona beni seni onu benim senin onun bizim sizin her hic cok daha en ne
        nasil neden niye evet hayir yok var degil tamam peki yani iste sey ee eee ii iii hani olan
        olarak olup dun bugun yarin simdi sonra once hala artik yine zaten lutfen tabii dogru ayni
        hangi buraya oraya burasi orasi burada orada bile hem gore ait tum butun bazi birkac tc
        tckn tel telefon gsm cep iban mail eposta posta konu tarih tarihi nolu numarali numaram
        numarasi plakali the and of allah url tar dog vkn ykn tcsi tcm eft fast havale tesisat
        hesap uyruk uyrugu plaka adet fatura siparis aciklama cvv gtip kanun kanuni kanunda kurul
    """.split(),
    INSTITUTION: _with(
        "insaat holding gida ticaret tic san sanayi ltd sti tekstil lojistik nakliyat turizm "
        "otomotiv "
        "oto market mobilya makina makine sigorta emlak petrol grup kargo bank elektrik hukuk yapi "
        "kundura",
        _CASES,
    )
    + _with(
        "hastanesi universitesi lisesi ilkokulu ortaokulu okulu koleji camii havalimani "
        "koprusu vakfi "
        "dernegi eczanesi parki stadi stadyumu bolgesi merkezi belediyesi subesi bayrami lokantasi "
        "muzesi burosu kutuphanesi salonu duragi istasyonu hastaligi sendromu ilcesi mahkemesi "
        "bankasi",
        _POSSESSED_CASES,
    ),
    STREET: [
        *"mah mh mahall cad cd cadd sok sk skk sokk blv bulv mevki mevkii mvk".split(),
        *_with("mahalle cadde sokak bulvar", ("", "de", "da", "ta", "deki", "daki", "taki")),
        *_with(
            "mahallesi caddesi sokagi bulvari cikmazi koyu mevkii beldesi asfalti", _POSSESSED_CASES
        ),
        *"sokaga sokagin mahalesi cadesi".split(),
    ],
    BUILDING: [
        *"apt ap apartman site sit blok bl plaza rezidans residence towers osb etap".split(),
        *"kisim han".split(),
        *"bul pk blokta bloktaki apartmanda plazada kule toki".split(),
        *_with(
            "apartmani sitesi konutlari evleri lojmanlari bloklari villalari hani ishani "
            "pasaji yolu "
            "meydani yurdu yokusu carsisi",
            _POSSESSED_CASES,
        ),
    ],
    DOOR: _with(
        "no numara kat daire", ("", "da", "de", "ta", "daki", "deki", "ya", "ye", "si", "inda")
    ),
    RESIDENCE: [
        *_with("adres adresi adresim adresimiz adresiniz adresin", (*_CASES, *_POSSESSED_CASES)),
        *"""
        address ikamet ikametim ikametgah ikametgahi ikametgahim mukim oturuyorum oturuyoruz
        oturuyor oturur oturan oturmaktayim oturmakta oturdugum yasiyorum yasayan evim evimiz evime
        evimin ev evi evinde evine tasindim tasindik
        """.split(),
    ],
    BIRTH: "liyim luyum dt dtarihi dog dogdu dogdum dogmus dogmustur dogan".split()
    + "dunyaya dob born birth d".split(),
    NUMBER: [*SMALL, "yuz", "bin"],
    SECRET: _with(
        "sicil sgk ssk bagkur protokol ehliyet belgesi seri ogrenci okul hasta personel sifre "
        "parola "
        "pin cvv cvc cvv2 hanesi hane sonu biten imei sasi sase guvenlik",
        ("", "m", "si", "niz", "im", "i"),
    ),
    ONLINE: """
        nokta et at gmail hotmail outlook yahoo yandex icloud mynet com kullanici rumuz rumuzum
        nick nickim instagram insta instagramim instam twitter tiktok telegram snap snapchat
        discord skype www http https plaka plakam plakali plakasi pasaport
    """.split(),
}


def _roles() -> dict[str, int]:
    roles: dict[str, int] = {}
    for role, words in _LISTS.items():
        for word in words:
            roles[word] = roles.get(word, 0) | role
    return roles


ROLES = _roles()
# A given name's ordinary use, by the start of the next word.
IDIOMS = {
    "guler": ("yuz",),
    "deniz": ("manzara", "kenar", "kiyi", "urun", "suyu", "yolu", "otobus", "seviye", "tatil"),
    "can": ("guvenli", "sik", "kayb", "ver", "yak", "cekis", "sagli"),
    "umut": ("ed", "et", "veri", "dolu"),
    "arzu": ("ed", "et"),
    "yagmur": ("yag", "suyu", "sular", "altinda"),
    "hediye": ("et", "ed", "cek", "paket", "olarak"),
    "mutlu": ("ol", "et", "ed", "bir", "gunler", "yillar", "sabah"),
    "baris": ("icinde", "sureci"),
    "cagri": ("merkez", "kay"),
    "murat": ("ed", "et"),
    "kadir": ("gecesi",),
    "ramazan": ("ay", "bayram"),
    "savas": ("hal",),
}
FOLDED_MONTHS = tuple(map(fold, MONTHS))
