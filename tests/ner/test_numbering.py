from hypothesis import example, given
from hypothesis import strategies as st

from turkner.ner.features.numbering import Numbering, hash_strings


@given(st.lists(st.lists(st.text("abı扡", max_size=4), min_size=1), max_size=4))
@example([["", "\0", "\0\0", "`", "a", "ab", "ba"]])
@example([[str(number) for number in range(size)] for size in (400, 140_000, 10)])
def test_equal_strings_and_only_those_share_a_number(batches):
    numbering, known = Numbering(), []
    for strings in batches:
        numbers, new = numbering(hash_strings(strings))
        known += (strings[index] for index in new)
        assert [known[number] for number in numbers] == strings
    assert len(set(known)) == len(known) == numbering.size
