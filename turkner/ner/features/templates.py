"""The feature sets. Training and tagging both read them from here, or from a model's own copy."""

from typing import NamedTuple


class Template(NamedTuple):
    """A conjunction of columns.

    A word template reads one token, and scores it and `reach` tokens on each side. A context
    template reads several tokens (`word@-1`) or the sentence, and scores one token.
    A template is silent where its first column is absent.
    """

    columns: tuple[tuple[str, int], ...]
    reach: int

    @property
    def name(self) -> str:
        return " ".join(f"{name}@{offset}" if offset else name for name, offset in self.columns)

    @classmethod
    def parse(cls, name: str, reach: int = 0) -> "Template":
        parts = (part.partition("@") for part in name.split())
        return cls(tuple((column, int(offset or 0)) for column, _, offset in parts), reach)


def _templates(reach: int, *names: str) -> tuple[Template, ...]:
    return tuple(Template.parse(name, reach) for name in names)


# Table III of Çelikkaya, Torunoğlu and Eryiğit (2013): each feature over [-3, +3], and, as in the
# paper, a few combinations of them.
_A = (
    *_templates(3, "surface", "zeyrek_stem", "zeyrek_pos", "zeyrek_case", "zeyrek_proper"),
    *_templates(3, "first_name", "surname", "place"),
    *_templates(3, "person_generator", "location_generator", "organization_generator"),
    *_templates(0, "bias", "listed_phrase", "surface@-1 surface", "surface surface@1"),
)
_B = (*_A, *_templates(3, "zeyrek_inflection"))
_C = (
    *_B,
    *_templates(3, "letter_case"),
    *_templates(0, *(f"first_word@{offset}" for offset in range(-3, 1))),
    *_templates(0, "letter_case first_word", "letter_case@-1 letter_case letter_case@1"),
    *_templates(0, *(f"{name} letter_case" for name in ("zeyrek_pos", "zeyrek_proper"))),
    *_templates(0, "first_name letter_case", "place letter_case"),
)

# Grouped, so that the worth of each group can be measured.
FULL_GROUPS = {
    "words": (
        *_templates(0, "bias", "surface", "word letter_case"),
        *_templates(2, "word"),
        *_templates(0, "word@-1 word", "word word@1", "word@-1 style", "word@1 style"),
        *_templates(0, "word style"),
    ),
    "affixes": (
        *_templates(
            0, "prefix3", "prefix4", "prefix5", "suffix2", "suffix4", "hashtag_end", "hashtag_name"
        ),
        *_templates(1, "suffix3"),
    ),
    "morphology": (
        *_templates(0, "inflection", "part_of_speech letter_case frequency", "base"),
        *_templates(1, "stem", "part_of_speech"),
    ),
    "capitals": (
        *_templates(2, "shape"),
        *_templates(1, "capital_share letter_case"),
        *_templates(0, "apostrophe_share letter_case", "ending base_capital_share frequency"),
        *_templates(
            0, "shape@-1 shape shape@1 style", "capital_share letter_case style first_word"
        ),
    ),
    "clusters": (
        *_templates(2, "cluster0", "cluster1"),
        *_templates(1, "cluster2", "cluster3"),
        *_templates(0, "cluster1 style", "last_cluster", "last_cluster first_word letter_case"),
        *_templates(
            0, "name_cluster0 letter_case", "name_cluster1", "name_cluster2", "name_cluster3"
        ),
    ),
    "gazetteers": (
        *_templates(0, "lists", "given_name capital_share letter_case", "base_list capital_share"),
        *_templates(1, "main_list letter_case"),
        *_templates(0, "main_list capital_share", "listed_phrase"),
        *_templates(2, "generator"),
        *_templates(0, "given_name word@-1 letter_case", "given_name head@-1 letter_case"),
    ),
    "surroundings": (
        *_templates(0, "run_place style", "quoted letter_case", "quoted after_run"),
        *_templates(0, "foreign_share foreign letter_case", "foreign_share main_list"),
        *_templates(0, "before_run", "after_run", "after_run_cluster"),
        *_templates(0, "head_ahead", "head_behind", "head_ahead head", "head_ahead head_behind"),
    ),
    "knowledge": (
        *_templates(1, "in_edited letter_case", "role"),
        *_templates(0, "in_informal letter_case", "base_in_edited frequency", "base_in_informal"),
        *_templates(0, "known_phrase", "in_edited letter_case style"),
    ),
}

FEATURE_SETS = {
    "A": _A,
    "B": _B,
    "C": _C,
    "full": tuple(template for group in FULL_GROUPS.values() for template in group),
}
