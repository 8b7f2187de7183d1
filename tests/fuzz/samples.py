"""Small valid files, by name."""

from datetime import date

NEWS = "Ece Tan 🙂 İzmir'de, Ada Kargo'da çalışıyor."

TEXTS = {
    "lines.txt": f"{NEWS}\r\n\nUzun bir satırın so-\nnu burada biter.\n- bir madde\n",
    "records.jsonl": f'{{"id": 1, "text": "{NEWS}", "user": {{"tags": ["a", 2.5]}}}}\n\n'
    '{"text": "iki\\nsatır", "entities": [{"start": 0, "end": 3, "label": "X"}], "line": 7}\n',
    "table.csv": f'sep=;\nRapor;;\n\nno;Metin;not\n1;{NEWS};=1+1\n2;"iki\nsatır, ""a""";\n;;\n',
    "plain.csv": f'no,text,label\n1,"{NEWS}",acil\n2,selam,\n',
    "array.json": f'[\n {{"id": 1, "text": "{NEWS}"}},\n "düz", {{"text": "", "n": [1]}}\n]\n',
    "page.html": '<!doctype html><meta charset="utf-8"><title>Haber</title><style>p{}</style>'
    f"<p hidden>yok<p>{NEWS}<sup>1</sup><br>&#351;&nbsp;<a>bir</a><a>iki</a><pre>a\nb</pre><td>3",
    "film.srt": f"1\n00:00:01,000 --> 00:00:04,000\n<i>Dün</i>\n\n2\n"
    "00:00:04,5 --> 00:00:06,000\n"
    f"{NEWS}\n- {{\\an8}}Evet.\n",
    "film.vtt": "WEBVTT\n\nNOTE a\n\nilk\n00:01.000 --> 00:02.000 line:0\n<v Ece>bir &amp; iki\n\n"
    "00:02.000 --> 00:03.000\nbir & iki\nüç<00:02.500>\n",
    "table.tsv": f'text\tno\n{NEWS}\t1\n"tırnak\t2\nson" satır\t3\n',
}

WRAPPED = (
    "Uzun yıllar yurt dışında yaşayan ressam Nermin Kara-\ndağ geçen yaz ülkeye döndü ve"
    " ilk sergisini"
    " Edirne'\nde açtı.\n\n1. Madde: bir\n  - iki\nRT @ece selam :)\n"
)
DOCX = (
    f'<w:document xmlns:w="w"><w:p><w:r><w:t>{NEWS}</w:t><w:br/><w:tab/></w:r><w:del>'
    "<w:t>eski</w:t></w:del><w:txbx><w:p><w:t>kutu</w:t></w:p></w:txbx></w:p><!----></w:document>"
)
SHEETS = {
    "Ocak": [["Text", "Etiket", "gün"], [NEWS, "X", date(2024, 1, 2)], [5, 2.5, True]],
    "B": [],
}
UNTITLED_NAMES = "Kod;Ürün Adı;Grup Adı\n1;Ada Kargo;ORG\n2;Lale;PRODUCT\n3;Gül;PRODUCT\n"

# Also written in every format, for more samples.
CORPUS = (
    f'{{"id": 7, "text": "{NEWS}", "entities": ['
    '{"start": 0, "end": 7, "label": "PER", "text": "Ece Tan", "score": 0.5, "name": "Ece Tan"}, '
    '{"start": 10, "end": 18, "label": "LOC"}, {"start": 20, "end": 29, "label": "kurum"}, '
    '{"start": 20, "end": 23, "label": "X", "value": {"amount": 5}}], '
    '"relations": [{"head": 0, "tail": 2, "label": "works_for", "score": 0.9}]}\n'
    '{"text": "[5] <TL> & \\"yok\\"", "entities": [{"start": 1, "end": 2, "label": "MONEY"}]}\n'
)
CORPORA = {
    "spacy.json": """[
 ["Ece geldi", {"entities": [[0, 3, "PER"]]}],
 {"text": "Van 🙂 Muş", "spans": [{"start": 0, "end": 3, "labels": ["LOC"], "text": "Van"}]},
 {"text": "yok", "annotation_id": 3}
]""",
    "numbered.jsonl": '{"tokens": ["Ece", "Tan", "geldi"], "ner_tags": [1, 2, 0], "id": "0"}\n',
    "sheet.csv": 'cümle no;kelime;etiket\n1;Ece;B-PER\n;Tan;I-PER\n;"""";O\n2;Van;B-LOC\n',
    "columns.txt": "-DOCSTART- O\n\n# not\n1 Ece PER-B\n2 Tan PER-I\n3 ' O\n4 ın O\n\n1 Van S-X\n",
    "itu.txt": '<DOC>\n<b_enamex TYPE="X">Ece<e_enamex> \'nin <b_timex TYPE=DATE>dün<e_timex>\n',
}

NAMES = 'Ürünler\n\nad;etiket;alias 1;alias 2\nAda Kargo;ORG;"Ada; AK";A.K.\n# yeni\nLale 5;ürün\n'
JOINS = "name,other,join\nAda Kargo,AK,yes\nTan,Ece Tan,hayır\nLale,Gül\n"
PATTERNS = "# not\nORDER\tSP-\\d{4,8}\nTICKET\t(?i)kayıt no:? (?P<entity>[0-9]+|yok)\n"
KEY = (
    '{"kind": "turkner redaction key", "format": 1, "style": "surrogate", "substitutions": ['
    '{"label": "PERSON", "identity": "ece tan", "original": "Ece Tan", "replacement": "Can Er"}, '
    '{"label": "PHONE", "identity": "5", "original": "0532", "replacement": "[TELEFON-1]"}], '
    '"wordings": {"00ff": [[0, 3, "Ece"]]}}'
)
SLANG = "argo\tanlam\ncnm\tcanım\nyap-\tyapmak-\nne bilim\tne bileyim\n"
SEEDS = 'ülke,başkent\nFransa,Paris\n"Kore, Güney", Seul,0.9\n'
FACTS = "head\trelation\ttail\nEce Tan|E. Tan\tP19\tVan ili\nAda\tP527\tLale\nAda\tsells\tçay\n"
PAIRS = "raw\tgold\ncok guzel\tçok güzel\n\nankaraya\tAnkara'ya\n"
VECTORS = "3 4\nve 0.1 -0.2 3e-2 1\nİzmir 1 0 0 0\niki söz 0.5 0.5 -0.5 0.5\n"
SEMEVAL = (
    '1\t"<e1>Yağmur</e1> bir <e2>sele</e2> yol açtı."\nCause-Effect(e1,e2)\nComment: açık\n\n'
    '2\t"<e2>Kutu</e2> ve <e1>top</e1>"\nOther\nComment:\n\n'
)
ANSWERS = "1\tCause-Effect(e2,e1)\n2\tOther\n"
CONLLU = """\
# text = Ece evdeydi.
1 Ece Ece PROPN _ Case=Nom 2 nsubj _ _
2-3 evdeydi _ _ _ _ _ _ _ SpaceAfter=No
2 evde ev NOUN _ Case=Loc|Number=Sing 0 root _ _
3 ydi i AUX _ _ 2 cop _ _
3.1 _ _ _ _ _ _ _ _ _
4 . . PUNCT _ _ 2 punct _ _

1 Van'a Van PROPN _ _ 0 root _ _
""".replace(" ", "\t")

RECIPE = """\
name = "small"
notes = ["A note."]
dev = ["dev.jsonl"]
test = []
test_values = []
corrections = []
keep = ["tweets"]
text = [{ path = "a.txt.xz", edited = true, terms = "ours" }]
teacher = "labels.tsv.xz"

[corpus.tweets]
name = "Tweets"
own = "written/*.txt"
labelled_by = "a model"
terms = "ours"
noise = 0.25
"""
EXTENDING_RECIPE = 'extends = "base.toml"\nname = "other"\nkeep = ["tweets"]\n'

# Uncompressed and without a table of offsets, which PDFium rebuilds, so that any part may change.
PDF = r"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R 4 0 R 5 0 R]/Count 3/MediaBox[0 0 595 842]
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/Contents 6 0 R>> endobj
4 0 obj <</Type/Page/Parent 2 0 R/Contents 6 0 R/Rotate 90>> endobj
5 0 obj <</Type/Page/Parent 2 0 R/Contents 7 0 R>> endobj
6 0 obj <<>> stream
1 0 0 1 0 0 cm BT /F 9 Tf 1 0 0 1 50 800 Tm (Dergi 12) Tj /F 11 Tf 14 TL 0 -60 Td
(Ece Tan bu sabah erkenden Van yo-) Tj T* (luna koyuldu ve Edirne') Tj T* [(den) -300 (geldi.)] TJ
T* (- bir madde) Tj 200 0 Td (sag sutun bir) Tj -200 0 Td T*
(Manc\313o ve b1) Tj 200 0 Td (sag da) Tj
0 -600 Td (3) Tj ET
endstream endobj
7 0 obj <<>> stream
q 99 0 0 99 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q
endstream endobj
trailer <</Root 1 0 R>>
"""
