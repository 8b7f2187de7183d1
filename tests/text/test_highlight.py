from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from turkner.doc import Entity, Relation
from turkner.text.highlight import highlight


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


awkward = st.text("<>&\"'/;a ş🎉\n\r", max_size=30)


@given(awkward, awkward, st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=5))
def test_any_text_label_and_spans_leave_the_text_as_it_was(text, label, spans):
    entities = [Entity(start, end, label, "", name=label) for start, end in spans]
    parsed = Parsed(highlight(text, entities))
    assert parsed.text == text
    assert all((tag, fields["data-label"]) == ("mark", label) for tag, fields in parsed.tags[1:])


def test_name_score_and_relations_are_shown():
    entities = [Entity(0, 3, "PERSON", "ali", 0.912, "Ali"), Entity(4, 7, "LOCATION", "<b>")]
    parsed = Parsed(highlight("ali <b>", entities, [Relation(0, 1, "born_in")]))
    assert parsed.tags[1][1]["title"] == "Ali · PERSON · 0.91"
    assert parsed.text.endswith("Ali → born_in → <b>")


def test_control_codes_and_half_an_emoji_are_defused():
    assert ">␛[0m\ufffd\ufffd<" in highlight("\x1b[0m\x9b\ud83d", [])
