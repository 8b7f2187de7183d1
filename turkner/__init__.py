"""Names, and the relations between them, in Turkish as people write it."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from turkner.doc import Doc as Doc
    from turkner.doc import Entity as Entity
    from turkner.doc import Relation as Relation
    from turkner.errors import TurknerError as TurknerError
    from turkner.evaluation.comparison import evaluate as evaluate
    from turkner.formats.corpus import read_corpus as read_corpus
    from turkner.formats.corpus import write_corpus as write_corpus
    from turkner.formats.texts import TextInput as TextInput
    from turkner.learning.explain import explain as explain
    from turkner.learning.suggest import suggest as suggest
    from turkner.learning.train import Settings as Settings
    from turkner.learning.train import train as train
    from turkner.names.joins import Joins as Joins
    from turkner.names.joins import read_joins as read_joins
    from turkner.names.linking import link_entities as link_entities
    from turkner.names.summary import summarize as summarize
    from turkner.pipeline import Tagger as Tagger
    from turkner.pipeline import load as load
    from turkner.redact.key import Key as Key
    from turkner.redact.redactor import Redactor as Redactor
    from turkner.redact.redactor import load_redactor as load_redactor
    from turkner.relations.extractor import Extractor as Extractor
    from turkner.relations.extractor import load_extractor as load_extractor
    from turkner.relations.facts import collect_facts as collect_facts
    from turkner.scale.settings import TaggerSettings as TaggerSettings
    from turkner.scale.tagging import tag_files as tag_files

__version__ = "0.2.0"

# Imported on first use, so that `turkner --help` does not wait for numpy.
_HOMES = {
    "Doc": "doc",
    "Entity": "doc",
    "Relation": "doc",
    "TurknerError": "errors",
    "Tagger": "pipeline",
    "load": "pipeline",
    "load_redactor": "redact.redactor",
    "Redactor": "redact.redactor",
    "Key": "redact.key",
    "Settings": "learning.train",
    "train": "learning.train",
    "evaluate": "evaluation.comparison",
    "read_corpus": "formats.corpus",
    "write_corpus": "formats.corpus",
    "TextInput": "formats.texts",
    "Extractor": "relations.extractor",
    "load_extractor": "relations.extractor",
    "collect_facts": "relations.facts",
    "link_entities": "names.linking",
    "Joins": "names.joins",
    "read_joins": "names.joins",
    "summarize": "names.summary",
    "TaggerSettings": "scale.settings",
    "tag_files": "scale.tagging",
    "suggest": "learning.suggest",
    "explain": "learning.explain",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'turkner' has no attribute {name!r}")
    return getattr(importlib.import_module(f"turkner.{_HOMES[name]}"), name)
