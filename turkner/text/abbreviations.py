"""Words whose full stop belongs to them. Spelled as `casing.fold` gives them."""

# What follows these is part of the same sentence.
LEADING = frozenset(
    """
    dr doc prof yrd yard av op uzm ogr ars ecz muh dt sn hz org korg tumg tugg alb yb bnb yzb utgm
    tgm astsb gn bsk bkz mr mrs ms st mah mh cad cd sk blv bulv apt no nr tel md ltd tic
    orn krs cev sf syf
    """.split()
)

# These can also close a sentence.
TRAILING = frozenset("vb vs vd yy sti inc co corp jr dk".split())

# The trades in a company's name. Many are also words, so they count only with a capital.
TRADES = frozenset(
    """
    amb dan dag dek elek elk gay gid hay hiz ihr iml ins ith kim koll koop mad mak malz mam mim mob
    nak oto paz pet plas san sag sist taah tah tar tas tek teks tem tur turz urun yat
    """.split()
)

ABBREVIATIONS = LEADING | TRAILING
LONGEST_ABBREVIATION = max(map(len, ABBREVIATIONS))
