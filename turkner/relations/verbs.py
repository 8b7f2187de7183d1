"""The classes of verbs by which relations and clauses are read, as stems."""


def _stems(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# These say nothing without the word before them: `mezun ol`.
LIGHT = _stems("ol et eyle kıl yap bulun")
# These take an idiom's meaning from a common noun before them: `yer al`, `dünyaya gel`.
IDIOMATIC = _stems(
    "al ver gel gör gir at çık çıkar koy geç geçir getir kaybet göster tut aç sür kal yum"
)
# Verb forms that have become particles, as words.
PARTICLES = _stems("olarak ise diye göre üzere rağmen geçen gelecek geçtiğimiz kala geçe yaklaşık")

# Stored relation models were trained with the next two as they are, so neither may change.
# To deny one of these denies the word before it too: `başkan seçilmedi`.
DENYING_BACKWARDS = _stems("ol et yap gel getir seç ata al ver gör giy bulun geç gerçekleş")
# After an infinitive, these make it a plan: `kurmayı planlıyor`.
INTENDING = _stems(
    "iste planla hedef hedefle amaçla düşün bekle hazırla um öngör reddet ret vazgeç tasarla "
    "için üzere gerek niyet plan hayal teklif öner"
)
