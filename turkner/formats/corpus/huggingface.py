"""Token and tag lists, as `datasets` exports them: `{"tokens": [...], "ner_tags": [...]}`."""

from typing import Any

from turkner.doc import Doc
from turkner.formats.corpus.records import Malformed, Reading, with_fields
from turkner.formats.corpus.tagging import named_tag, tagged_doc, tagged_tokens

TOKEN_KEYS = ("tokens", "words")
TAG_KEYS = ("ner_tags", "tags", "ner", "labels", "label")


def parse(record: dict[str, Any], token_key: str, tag_key: str, reading: Reading) -> Doc:
    words, tags = record.pop(token_key), record.pop(tag_key)
    if not all(isinstance(word, str) for word in words):
        raise Malformed(f'its "{token_key}" are not all strings; give each token as text')
    if len(words) != len(tags):
        raise Malformed(f"has {len(words)} tokens and {len(tags)} tags; give each token one tag")
    parsed = [named_tag(tag, reading.tag_names) for tag in tags]
    return tagged_doc([word.strip() for word in words], parsed, record, reading)


def to_record(doc: Doc) -> dict[str, Any]:
    spans, tags = tagged_tokens(doc)
    record = {"tokens": [doc.text[a:b] for a, b in spans], "ner_tags": tags, "text": doc.text}
    fields = {key: value for key, value in doc.meta.items() if key != "tokens"}
    return with_fields(Doc(doc.text, meta=fields), record)
