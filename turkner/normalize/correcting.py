"""One pass of the rules over one line."""

from functools import lru_cache

from turkner.normalize.changes import Change
from turkner.normalize.context import Context
from turkner.normalize.guessing import LetterGuesser
from turkner.normalize.joins import ORDINALS, joined
from turkner.normalize.line import Line
from turkner.normalize.markup import is_marked
from turkner.normalize.settings import NormalizerSettings
from turkner.normalize.vocabulary import NAME, STANDARD, VALID, Vocabulary
from turkner.normalize.words import CERTAIN, LONGEST_TOKEN, RawWord, Reading, in_case
from turkner.text.casing import capitalize, fold, lower
from turkner.text.cleaning import Cleaned
from turkner.text.languages import load_languages
from turkner.text.tokens import Kind

# What lower-casing `İ` leaves in a program that knows no Turkish.
_DOTTED_I = "i\u0307"
_LEGAL_FORMS = {"A.S.": "A.Ş.", "A.S": "A.Ş", "T.A.S.": "T.A.Ş.", "Sti.": "Şti.", "STI.": "ŞTİ."}
_SHORTEST_GUESS = 5
_FOREIGN_ODDS = 2.5
_ENGLISH_ENDINGS = frozenset("s t d m ll re ve".split())


class Corrector:
    def __init__(
        self,
        vocabulary: Vocabulary,
        context: Context,
        guesser: LetterGuesser | None,
        settings: NormalizerSettings,
    ) -> None:
        self._vocabulary = vocabulary
        self._context = context
        self._guesser = guesser
        self._settings = settings
        self._restores_letters = "letters" not in settings.without
        self._guessed = lru_cache(20_000)(self._guess_letters)
        self._respelled = lru_cache(20_000)(vocabulary.suffixes.respell)

    def changes(self, text: str, cleaned: Cleaned, line: Line) -> list[Change]:
        """`line` holds the words of `cleaned`, and the changes point into `text`."""
        has_stray_dots = self._restores_letters and _DOTTED_I in text
        marks = self._settings.markup
        changes: list[Change] = []
        for place in range(1, len(line.words) - 1) if has_stray_dots else line.open_places():
            word, first = line.words[place], place
            if marks and is_marked(line.text, line.span(place)[0]):
                continue
            if word.markup:
                spelled, rule = word.markup, "markup"
            elif place in line.foreign and not self._is_users_slang(line, place):
                continue
            elif word.may_join and (pair := self._pair(line, place)):
                first, (spelled, rule) = place - 1, pair
            else:
                spelled, rule = self._spell(line, place)
            if spelled == word.written and not has_stray_dots:
                continue
            start, end = line.span(first)[0], line.span(place)[1]
            is_same = spelled == line.text[start:end]
            if cleaned.edit_ends:
                start, end = cleaned.original_span(start, end)
            if is_same:
                if not (has_stray_dots and word.case and _DOTTED_I in text[start:end]):
                    continue
                rule = "letters"
            if changes and changes[-1].end > start:
                if changes[-1].start < start:  # the word before is already half of a pair
                    continue
                changes.pop()
            changes.append(Change(start, end, spelled, rule))
        return changes

    def _is_users_slang(self, line: Line, place: int) -> bool:
        """A user's entries apply in any language."""
        before, word = line.words[place - 1 : place + 1]
        phrase = lower(before.written), lower(word.written)
        return word.readings[0].score == CERTAIN or phrase in self._settings.slang_phrases

    def _pair(self, line: Line, place: int) -> tuple[str, str] | None:
        """What a word and the one before it become together, and by which rule."""
        first, second, following = line.words[place - 1 : place + 2]
        is_particle = second.written in ("de", "da")
        is_locative = is_particle and self._context.is_split_locative(line, place)
        if is_particle and not is_locative and not self._settings.slang_phrases:
            return None  # by far the commonest case, so it comes first
        if line.text[line.span(place - 1)[1] : line.span(place)[0]] != " ":
            return None
        settings, suffixes = self._settings, self._vocabulary.suffixes
        meaning = settings.slang_phrases.get((lower(first.written), lower(second.written)))
        if meaning and "slang" not in settings.without:
            spelled = in_case(meaning, first.case)
            return (spelled, "slang") if spelled != f"{first.written} {second.written}" else None
        if first.kind is Kind.NUMBER and second.written in ORDINALS:  # statutes write `9 uncu`
            ending = suffixes.harmonize(second.written, first.written)
            is_restored = self._restores_letters and fold(ending) == second.written
            return f"{first.written} {ending if is_restored else second.written}", "letters"
        if "spaces" in settings.without or first.suffix or place - 1 in line.foreign:
            return None
        if first.kind not in (Kind.WORD, Kind.NUMBER):
            return None
        if second.kind is Kind.SUFFIX:
            fits = not line.is_careful and suffixes.follows(
                second.written[1:], lower(first.written)
            )
            return (first.written + second.written, "spaces") if fits else None
        if second.case != "lower" or second.suffix:
            return None
        if is_particle:
            return (first.written + second.written, "spaces") if is_locative else None
        whole = joined(first.written, second.written, following.written, self._vocabulary)
        return (whole, "spaces") if whole else None

    def _spell(self, line: Line, place: int) -> tuple[str, str]:
        word = line.words[place]
        reading = self._context.choose(line, place) if len(word.readings) > 1 else word.readings[0]
        spelled, rule = reading.text, reading.rule
        if word.is_rare and not rule and line.is_stripped and self._restores_letters:
            spelled = self._guessed(spelled, word.case)
            rule = "letters" if spelled != reading.text else ""
        if word.case == "lower" and spelled == reading.text:
            spelled = self._capitalized(line, place, reading)
        if word.suffix:
            ending = self._ending(line, word, spelled)
            rule = rule or ("letters" if fold(ending) == word.suffix[1:] != ending else "")
            spelled += word.suffix[0] + ending
        return spelled, rule or "names"

    def _guess_letters(self, text: str, case: str) -> str:
        if text in _LEGAL_FORMS:
            return _LEGAL_FORMS[text]
        word = lower(text)
        if not self._guesser or not _SHORTEST_GUESS <= len(word) <= 40 or not word.isalpha():
            return text
        if (
            self._vocabulary.flags_of(word) & STANDARD
            or load_languages().odds(text)[0] > _FOREIGN_ODDS
        ):
            return text
        return in_case(self._guesser.restore(word), case)

    def _ending(self, line: Line, word: RawWord, name: str) -> str:
        """What follows a word's apostrophe, as the name's pronunciation has it."""
        typed = word.suffix[1:]
        if len(word.written) > LONGEST_TOKEN or typed in _ENGLISH_ENDINGS or not typed.islower():
            return typed
        ending = self._respelled(typed, name)
        is_number = word.kind is Kind.NUMBER and name.isdecimal()
        if fold(ending) == typed:
            may_lack_letters = line.drops_letters or not line.has_turkish_letters or is_number
            return ending if may_lack_letters and self._restores_letters else typed
        if self._settings.capitalization != "context":
            return typed
        # A writer who gave the name its capital is trusted with its sound too.
        is_hasty_name = word.case == "lower" and not name.islower()
        is_misvoiced = is_number and ending[1:] == typed[1:] and {ending[0], typed[0]} == {"d", "t"}
        return ending if is_hasty_name or (is_misvoiced and not line.is_careful) else typed

    def _capitalized(self, line: Line, place: int, reading: Reading) -> str:
        vocabulary, capitalization = self._vocabulary, self._settings.capitalization
        if capitalization == "naive":
            words = reading.text.split(" ")
            return " ".join(capitalize(w) if w in vocabulary.listed_names else w for w in words)
        if capitalization == "off" or not self._context.is_name(line, place, reading):
            return reading.text
        name = vocabulary.words[reading.first]
        if not reading.text.startswith(name):
            return reading.text
        is_common = vocabulary.flags[reading.first] & (VALID | NAME) == VALID
        spelled = capitalize(name) if is_common else vocabulary.as_name(name)
        return spelled + reading.text[len(name) :]
