import json

from turkner.learning.explain import explain


def test_each_entity_gets_reasons_that_add_up_for_it(tagger):
    text = "Dün\u200b Ayşe Yılmaz geldi. yarın sivasa gidiyoruz"
    explanations = explain(text, tagger)
    assert [explanation.entity for explanation in explanations] == tagger(text).entities != []
    for entity, rival, reasons in explanations:
        assert rival != entity.label
        assert sum(reason.weight for reason in reasons) > 0
        assert {reason.token for reason in reasons if reason.offset == 0} == set(
            entity.text.split()
        )


def test_the_command(run):
    assert "sivasa: LOCATION" in run("explain", "yarın sivasa gidiyoruz").stdout
    (record,) = json.loads(run("explain", "İzmir'e gitti", "--top", 3, "--format", "json").stdout)
    assert len(record["reasons"]) == 3
