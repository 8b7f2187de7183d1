import pytest

from turkner.values.spoken import in_digits

REWRITTEN = """
    iki yüz elli kişi geldi = 250 kişi geldi
    cirosu iki virgül dört milyar dolara ulaştı = cirosu 2,4 milyar dolara ulaştı
    on iki bin beş yüz lira = 12.500 lira
    bin iki yüz lira = 1.200 lira | bin lira ver = 1.000 lira ver
    bir milyon iki yüz bin lira = 1.200.000 lira | bir buçuk milyon kişi = 1,5 milyon kişi
    onikibinbeşyüzliraellikuruş = 12.500 lira 50 kuruş | yüz lira = 100 lira
    yüzde otuz nokta dokuz = yüzde 30,9 | yüzde üç virgül sıfır beş = yüzde 3,05
    hava eksi üç derece = hava -3 derece | yedi gün sürdü = 7 gün sürdü
    saat on dört otuzda gel = saat 14:30'da gel | akşam yedi buçukta = akşam 7:30'da
    sabah dokuzda = sabah 9'da | saat sıfır dokuz sıfır beşte = saat 09:05'te
    yirmi üç nisan bin dokuz yüz yirmide = 23 nisan 1920'de | ayın on beşinde = ayın 15'inde
    on beşinci kat = 15. kat | yirmi dörde böl = 24'e böl
    sıfır beş yüz otuz iki yüz yirmi üç kırk beş altmış yediyi ara = 0532 123 45 67'yi ara
    sipariş numaram iki bin yirmi dört elli altı = sipariş numaram 2024 56
    ali nokta kaya et gmail nokta com = ali.kaya@gmail.com
"""
UNCHANGED = """
    bir kitap aldım | bir gün gelirim | yüzünü yıka | elmayı yedi | masanın altı boş | otobüse bin
    onu ona ver | üç beş kişi | binlerce insan | ikinci el araba | yarım saat | iki yüzlü adam
    5.000 TL (beş bin lira) | tutarlar bin TL olarak gösterilmiştir | ön kapı | biri geldi
    II. Dünya Savaşı
"""


def _cases(table):
    return [case.strip() for line in table.splitlines() for case in line.split("|") if case.strip()]


@pytest.mark.parametrize("case", _cases(REWRITTEN) + _cases(UNCHANGED))
def test_in_digits(case):
    text, _, expected = case.partition(" = ")
    written = text
    for start, end, replacement in reversed(in_digits(text)):
        written = written[:start] + replacement + written[end:]
    assert written == (expected or text)
