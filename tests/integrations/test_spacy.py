import pickle

import numpy
import pytest
import spacy

from turkner.errors import TurknerError

TEXTS = ["🎉 Orhan Pamuk  1952'de İstanbul'da doğdu.", "", "Ankara-İzmir treni\n%40 zamlandı."]


def ents(doc):
    return [(e.start_char, e.end_char, e.label_, e._.turkner_name) for e in doc.ents]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("tr")
    nlp.add_pipe("turkner")
    return nlp


def test_ents_are_the_taggers(nlp, tagger):
    expected = [[(e.start, e.end, e.label, e.name) for e in tagger(t).entities] for t in TEXTS]
    assert [ents(nlp(text)) for text in TEXTS] == expected
    assert [(doc.text, ents(doc)) for doc in nlp.pipe(TEXTS)] == list(
        zip(TEXTS, expected, strict=True)
    )
    assert nlp(TEXTS[0]).ents[-1].text == "İstanbul"


def test_earlier_entities_are_kept():
    nlp = spacy.blank("tr")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "AUTHOR", "pattern": "Orhan Pamuk"}])
    nlp.add_pipe("turkner")
    assert [e.label_ for e in nlp(TEXTS[0]).ents] == ["AUTHOR", "DATE", "LOCATION"]


def test_a_parse_and_sentences_survive_the_cutting_of_tokens(nlp):
    words = ["Dün", "İzmir'e", "gitti", "Ankara'da"]
    doc = spacy.tokens.Doc(
        nlp.vocab, words, heads=[2, 2, 2, 3], deps=["adv", "obl", "ROOT", "ROOT"]
    )
    doc = nlp(doc)
    assert [(t.text, t.head.text) for t in doc[1:3]] == [("İzmir", "gitti"), ("'e", "İzmir")]
    assert doc[1].dep_ == "obl"
    assert [sentence.text for sentence in doc.sents] == ["Dün İzmir'e gitti", "Ankara'da"]


def test_a_pipeline_can_be_saved_and_pickled(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert ents(copy(TEXTS[0])) == ents(nlp(TEXTS[0]))


def test_a_missing_model_fails_when_the_pipe_is_added(tmp_path):
    with pytest.raises(TurknerError, match="none.model"):
        spacy.blank("tr").add_pipe("turkner", config={"model": str(tmp_path / "none.model")})


def test_earlier_spans_keep_their_words():
    nlp = spacy.blank("tr")
    nlp.add_pipe("sentencizer")
    patterns = [{"label": "FOOD", "pattern": "simit", "id": "s1"}]
    nlp.add_pipe("span_ruler").add_patterns(patterns)
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("turkner")
    doc = nlp("Dün İzmir'de simit yedik. Ankara'da simit yok. Sonra Bursa'ya gittik.")
    assert [(s.text, s.label_, s.id_) for s in doc.spans["ruler"]] == [("simit", "FOOD", "s1")] * 2
    assert [(e.text, e.id_) for e in doc.ents] == [
        *[("İzmir", ""), ("simit", "s1"), ("Ankara", ""), ("simit", "s1"), ("Bursa", "")]
    ]
    assert [sentence[0].text for sentence in doc.sents] == ["Dün", "Ankara", "Sonra"]
    assert not any(token.ent_type or token.ent_id for token in doc if token.text[0] == "'")


def test_a_suffix_takes_nothing_from_the_next_word(nlp):
    doc = spacy.tokens.Doc(
        nlp.vocab,
        ["Ayşe'yi", "İzmir'de", "gördüm", "Ankara'ya", "gitti"],
        heads=[2, 2, 2, 4, 4],
        deps=["obj", "obl", "ROOT", "obl", "ROOT"],
        pos=["PROPN", "PROPN", "VERB", "PROPN", "VERB"],
        lemmas=["Ayşe", "İzmir", "gör", "Ankara", "git"],
    )
    doc.tensor = numpy.arange(5, dtype="float32")[:, None]
    doc = nlp(doc)
    assert [(t.text, t.dep_, t.head.text, t.pos_, t.lemma_) for t in doc[2:5]] == [
        ("İzmir", "obl", "gördüm", "PROPN", "İzmir"),
        ("'de", "dep", "İzmir", "PROPN", "'de"),
        ("gördüm", "ROOT", "gördüm", "VERB", "gör"),
    ]
    assert [sentence.root.text for sentence in doc.sents] == ["gördüm", "gitti"]
    assert [child.text for child in doc[4].children] == ["Ayşe", "İzmir"]
    assert doc.tensor[:, 0].tolist() == [0, 0, 1, 1, 2, 3, 3, 4]


def test_labels_can_be_chosen():
    nlp = spacy.blank("tr")
    nlp.add_pipe("turkner", config={"labels": ["PHONE", "RELATIVE_DATE"], "today": "2025-03-14"})
    doc = nlp("Ayşe'yi yarın 0532 123 45 67'den arayın.")
    assert [e._.turkner_value for e in doc.ents] == ["2025-03-15", "+905321234567"]
