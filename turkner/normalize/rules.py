"""The rules. Each proposes standard spellings of one lower-case word; none of them chooses."""

import re
from collections.abc import Iterable, Iterator
from math import exp, log
from typing import NamedTuple

from turkner.morphology.sounds import VOWEL, VOWELS, in_harmony, last_vowel
from turkner.morphology.suffixes import Cut, cuts, derives
from turkner.normalize.slang import SlangList
from turkner.normalize.spelling import (
    Edits,
    deletions,
    loose_key,
    repeat_edit,
    skeleton,
    typo_edits,
    vowel_edits,
)
from turkner.normalize.spoken import spoken_guesses
from turkner.normalize.vocabulary import (
    FIRST_NAME,
    NAME,
    SKELETON,
    SOMETIMES_NAME,
    STANDARD,
    TYPO,
    UNSEEN,
    VALID,
    Vocabulary,
)
from turkner.text.casing import fold, lower
from turkner.text.languages import load_languages

# A change that takes several rules is reported under the first of them.
RULES = {
    "names": "capitals and apostrophes: ankaraya → Ankara'ya",
    "slang": "slang and frequent misspellings: nbr → ne haber",
    "typos": "one wrong letter in a frequent word: kadae → kadar",
    "vowels": "dropped vowels: bni → beni",
    "emo": "emo spellings: $eker → şeker",
    "spoken": "spoken endings: gelicem → geleceğim",
    "particles": "glued particles: gelirmisin → gelir misin",
    "spaces": "glued and broken words: çokgüzel → çok güzel",
    "repeats": "repeated letters: çoook → çok",
    "letters": "Turkish letters: gorusuruz → görüşürüz",
}

LONGEST_WORD = 40
# A respelling this frequent (as a logarithm) spares a long word the guessing rules.
_SETTLING = 0.5
# A respelling this rare may have a rival that only the morphology knows.
_RARE = 2.5

_STRETCH = re.compile(r"(.)\1{2,}|(.)\2$")
_DOUBLE = re.compile(r"(.)\1")
_EMO = re.compile(r"[$wqx013457]|sh|ch|[^\0-ɏ]")
_EMO_LETTERS = str.maketrans("$wq013457αєѕяιηυчмσ", "şvgoieastaesrinuymo")
QUESTION = re.compile(r"m[iu](?:y[iu][mz]|s[iu]n(?:[iu]z)?|y(?:d[iu]|m[iu]s)\w{0,4}|d[iu]r)?")
_PARTICLE = re.compile(rf"(?:{QUESTION.pattern}|[dt][ae]|ki)$")
_CLUSTER = re.compile(rf"^[^{VOWELS}]{{2}}|[^{VOWELS}]{{3}}|[^{VOWELS}lnrsşy][^{VOWELS}t]$")
_VOWEL_GAP = re.compile(rf"[^{VOWELS}](?=[mnzrkşp](?:$|[^{VOWELS}])|ğ)")
_SAFE_EDITS = frozenset(
    ("letters:missing", "letters:partial", "letters:dotless", "repeats:long", "repeats:last")
)
PRONOUNS = frozenset("ben sen biz siz onlar".split())  # not `o`, since `oda` is a room
_OR = " / "  # between the meanings of an entry of the built-in slang list
_VOICELESS = str.maketrans("d", "t")


class Proposal(NamedTuple):
    text: str  # lower case, except for names that get an apostrophe
    edits: Edits
    frequency: float  # the logarithm of its count


def unstretched(word: str) -> tuple[str, Edits]:
    """`yaaaa` → `ya`, `canımm` → `canım`. A double letter inside the word stays."""
    match = _STRETCH.search(word)
    if match is None:
        return word, ()
    return _STRETCH.sub(r"\1\2", word), (repeat_edit(match[0], True),)


def is_laughter(word: str) -> bool:
    """`hahaha`, `ehehe`, or a hand run over the keyboard's middle row."""
    if len(word) < 4:
        return False
    if not word.strip("ahejıi"):
        return word.count("h") > 1 and loose_key(word).count("h") > 1
    return len(word) > 4 and not word.strip("asdfghjklş") and not _has_syllables(word)


def _has_syllables(word: str) -> bool:
    return max(map(len, loose_key(word).split("a"))) < 4


class Rules:
    def __init__(self, vocabulary: Vocabulary, slang: SlangList) -> None:
        self._vocabulary = vocabulary
        self._slang = slang

    def keep(self, word: str, flags: int) -> Proposal:
        """Leaving the word alone, described so that it can be weighed against the changes."""
        frequency = self._vocabulary.frequency(word)
        traits: Edits = (f"keep:{'name' if flags & NAME else 'valid' if flags & VALID else 'odd'}",)
        if not flags & (VALID | NAME):
            traits += (
                f"keep:odd,count{min(max(round(frequency / 1.5), -1), 3)}",
                f"keep:odd,length{min(len(word) // 2, 5)}",
                f"keep:odd,{'plain' if word.isascii() else 'turkish'}",
            )
            if _CLUSTER.search(word):
                traits += ("keep:odd,cluster",)
            if flags & STANDARD:
                traits += ("keep:odd,edited",)
        elif frequency == UNSEEN:
            traits += ("keep:unseen",)
        elif self._vocabulary.is_informal(word):
            # The morphology finds some far-fetched reading for many a wrong spelling.
            traits += ("keep:informal",)
        if flags & SOMETIMES_NAME:
            traits += ("keep:sometimes name",)
        return Proposal(word, traits, frequency)

    def propose(self, word: str, safe: bool = False) -> list[Proposal]:
        """The word as it is, then its other spellings.

        `safe` keeps to the rules that cannot turn an unknown name into something else. The
        features of stored taggers read its answers, so they must stay the same for the same tables.
        """
        vocabulary = self._vocabulary
        flags = vocabulary.flags_of(word)
        keep = self.keep(word, flags)
        if not safe and (foreignness := load_languages().foreignness(word)):
            keep = keep._replace(
                edits=(*keep.edits, f"keep:foreign{min(int(foreignness) // 2, 2)}")
            )
        short, stretch = unstretched(word)
        is_noise = not flags & VALID and (is_laughter(word) or (len(short) == 1 and word[2:]))
        if is_noise or len(short) > LONGEST_WORD:
            return [keep]
        forms = [(word, ())] if flags & STANDARD else self._forms(word, short, stretch)
        # Counted words are worked out at build time. The others take two short cuts.
        is_new = word not in vocabulary.rows
        found = [self._proposal(*s) for s in vocabulary.listed_spellings(word)] if is_new else []
        if any(p.frequency > _SETTLING and _SAFE_EDITS.issuperset(p.edits) for p in found):
            if not safe and not flags & VALID:
                found += self._rare_rivals(word, found)
            return [keep, *found, *_after(stretch, self.slang(short))]
        if is_new and flags & VALID:
            found += self.slang(word)
        else:
            found = [p for form, edits in forms for p in _after(edits, self._one_word(form))]
        is_settled = any(p.frequency > _SETTLING and p.text != word for p in found)
        # `siparişlerimi` is a word as it stands, which a glued question seldom is.
        has_rival = flags & VALID or any(_SAFE_EDITS.issuperset(p.edits) for p in found)
        for form, edits in forms:
            for split in _after(edits, self.particles(form, questions_only=safe)):
                is_doubtful = has_rival and not safe and "particles:mi" in split.edits
                found.append(
                    split._replace(edits=(*split.edits, "particles:mi or a word"))
                    if is_doubtful
                    else split
                )
        if stretch and not flags & STANDARD:
            found += _after(stretch, self.stretched_name(short))
        if not safe:
            if not flags & VALID:
                found += self._rare_rivals(word, found)
            if not (is_new and flags & VALID):
                found += _after(stretch, self.names(short))
            is_explained = flags & (VALID | NAME) or (is_settled and len(word) > 4)
            if is_new and any(p.text != word and "to:unseen" in p.edits for p in found):
                is_explained = is_explained or len(word) > 8
            if not is_explained and short.isalpha() and (len(short) > 2 or not stretch):
                for guess in (self.vowels, self.typos, self.spaces):
                    found += _after(stretch, guess(short))
        return [keep, *[proposal for proposal in found if proposal.text != word]]

    def _rare_rivals(self, word: str, found: list[Proposal]) -> list[Proposal]:
        """`asmışsın` beside `aşmışsın`, of which only one was counted."""
        if (
            not word.isascii()
            or not UNSEEN < max((p.frequency for p in found), default=_RARE) < _RARE
        ):
            return []
        spellings = self._vocabulary.unlisted_spellings(word)
        return [self._proposal(*s) for s in spellings if s[0] not in self._vocabulary.rows]

    def stretched_name(self, short: str) -> Iterator[Proposal]:
        """Without its stretching, a word may be no standard word but a name: `zeynooo`."""
        if len(short) > 1 and not self._vocabulary.flags_of(short) & STANDARD:
            yield Proposal(short, ("repeats:unknown",), self._vocabulary.frequency(short))

    def _forms(self, word: str, short: str, stretch: Edits) -> list[tuple[str, Edits]]:
        """An odd word, and what is left of it without its repeats and emo letters."""
        forms: list[tuple[str, Edits]] = [(word, ())]
        if stretch:
            forms.append((short, stretch))
        if double := _DOUBLE.search(short):
            forms.append((_DOUBLE.sub(r"\1", short), stretch or (repeat_edit(double[0], False),)))
        if _EMO.search(word):
            edits = (*stretch, "emo:letter" if word.isalpha() else "emo:sign")
            forms += [(form, edits) for form in self.emo(short)]
        return forms

    @staticmethod
    def emo(word: str) -> list[str]:
        plain = word.replace("sh", "ş").replace("ch", "ç").replace("x", "ks")
        forms = (plain, plain.replace("q", "k").replace("$", "s"))
        translated = dict.fromkeys(form.translate(_EMO_LETTERS) for form in forms)
        return [form for form in translated if form != word]

    def _one_word(self, word: str) -> list[Proposal]:
        return [*self.letters(word), *self.slang(word), *self.spoken(word)]

    def _proposal(self, word: str, edits: Edits) -> Proposal:
        vocabulary = self._vocabulary
        frequency = vocabulary.frequency(word)
        if frequency == UNSEEN:
            edits += ("to:unseen",)
        elif not (flags := vocabulary.flags_of(word)) & VALID:
            edits += ("to:name" if flags & NAME else "to:odd",)
        return Proposal(word, edits, frequency)

    def letters(self, word: str) -> list[Proposal]:
        """Turkish letters and repeats."""
        return [self._proposal(*spelling) for spelling in self._vocabulary.spellings(word)]

    def slang(self, word: str) -> Iterator[Proposal]:
        for slang, standard, suffixes in self._slang.meanings(word):
            edits: Edits = ("slang:entry", f"slang:={slang}")
            # Whoever wrote the slang meant the standard form too.
            least = self._vocabulary.frequency(word)
            if not suffixes:
                for meaning in standard.split(_OR):
                    frequency = max(self._phrase_frequency(lower(meaning)), least)
                    yield Proposal(meaning, edits, frequency)
                continue
            before, space, stem = standard.rpartition(" ")
            last = stem + suffixes
            for text, more, _ in (*self.letters(last), *self.spoken(last), *self.particles(last)):
                if text.startswith(stem[:-1]):
                    phrase = before + space + text
                    more = (*edits, "slang:suffixed", *more)
                    yield Proposal(phrase, more, max(self._phrase_frequency(phrase), least))

    def _phrase_frequency(self, phrase: str) -> float:
        first, *others = phrase.partition("'")[0].split()
        if others:
            return self._vocabulary.pair_frequency(first, others[0])
        return self._vocabulary.frequency(first)

    def spoken(self, word: str) -> Iterator[Proposal]:
        for guess, edit in spoken_guesses(word).items():
            for standard, edits in self._vocabulary.spellings(guess):
                if len(standard) == len(guess):
                    # The guess itself leaves out Turkish letters, so their absence is no news.
                    edits = tuple(e for e in edits if e == "letters:needless")
                    yield self._proposal(standard, ("spoken:any", edit, *edits))

    def particles(self, word: str, questions_only: bool = False) -> Iterator[Proposal]:
        """The question particle, `de` and `ki`, which stand apart."""
        match = _PARTICLE.search(fold(word), 1 if word == "oda" else 2)
        if match is None or (questions_only and match[0][0] != "m"):
            return
        host, typed = word[: match.start()], match[0]
        kind = {"m": "mi" if len(typed) == 2 else "misin", "k": "ki", "d": "de", "t": "te"}
        heads = self._one_word(host)
        if not heads and not questions_only:
            heads += self.names(host)
        for text, edits, _ in heads:
            particle = harmonize_particle(typed, lower(text))
            if typed[0] in "dt" and particle[1] != typed[1]:
                continue
            last = lower(text).rpartition(" ")[2].replace("'", "")
            frequency = max(self._vocabulary.pair_frequency(last, particle), UNSEEN)
            if typed[0] in "dt" and last in PRONOUNS:
                edits += ("particles:pronoun",)
            elif typed[0] in "dt" and self._vocabulary.flags_of(last) & NAME:
                edits += ("particles:after a name",)  # `ankarada` rather lacks an apostrophe
            yield Proposal(f"{text} {particle}", (f"particles:{kind[typed[0]]}", *edits), frequency)

    def names(self, word: str) -> Iterator[Proposal]:
        """A known name with a suffix but no apostrophe."""
        vocabulary = self._vocabulary
        shortest = max(2, len(word) - 9)
        for cut in cuts(word, vocabulary.endings.get, shortest, silent_e=True):
            typed, size = fold(cut.ending), len(cut.name)
            is_acronym = vocabulary.counts.spellings.get(cut.name, "").isupper()
            if (derives(typed) or typed.startswith(("ler", "lar", "ca", "ce"))) and not is_acronym:
                continue  # only an acronym takes an apostrophe before these: `CHP'li`
            if cut.softened and size <= 3:
                continue
            for name, edits, expected in self._names_for(cut, exp(vocabulary.endings[typed])):
                ending = vocabulary.suffixes.respell(cut.ending, name)
                if fold(ending).translate(_VOICELESS) != typed.translate(_VOICELESS):
                    if cut.silent_e:
                        continue
                    if vocabulary.suffixes.follows(typed, lower(name)):
                        edits += ("names:as spelled",)  # `googleden`
                    else:
                        ending, edits = cut.ending, (*edits, "names:disharmony")
                edits += ("names:softened",) * cut.softened + (f"names:length{min(size, 5)}",)
                yield Proposal(f"{name}'{ending}", edits, log(expected + 0.1))

    def _names_for(self, cut: Cut, share: float) -> Iterator[tuple[str, Edits, float]]:
        """The names that a cut could hold, and how often each is expected with its ending."""
        vocabulary = self._vocabulary
        if cut.name in vocabulary.brands and cut.name not in vocabulary.rows:
            yield vocabulary.brands[cut.name], ("names:sure", "names:brand"), share
        if cut.silent_e and cut.name not in vocabulary.rows:
            return
        for name, edits in vocabulary.listed_spellings(cut.name):
            row = vocabulary.rows[name]
            flags = vocabulary.flags[row]
            expected = (vocabulary.counts.apostrophe.item(row) + 1) * share
            is_likely = flags & (NAME | FIRST_NAME) or (flags & SOMETIMES_NAME and expected > 1)
            if not is_likely or len(name) != len(cut.name):
                continue
            spelled = vocabulary.as_name(name)
            if cut.silent_e and (edits or not flags & NAME or self._ends_in_vowel(spelled)):
                continue
            kind = "sure" if flags & NAME else "first" if flags & FIRST_NAME else "common"
            edits += (f"names:{kind}",) + ("names:brand",) * (name in vocabulary.brands)
            yield spelled, edits, expected

    def _ends_in_vowel(self, name: str) -> bool:
        return self._vocabulary.suffixes.sound(name).endswith(VOWEL)

    def vowels(self, word: str) -> Iterator[Proposal]:
        vocabulary = self._vocabulary
        rows = vocabulary.index.rows(SKELETON + skeleton(fold(word)))
        standards = [vocabulary.words[row] for row in rows]
        if not standards and len(word) > 5 and (gap := _VOWEL_GAP.search(word)):
            vowel = "u" if last_vowel(word[: gap.end()]) in "oöuü" else "i"
            guess = word[: gap.end()] + vowel + word[gap.end() :]
            standards = vocabulary.morphology.restore(guess, common=True)[:1]
        for standard in standards:
            if len(standard) > len(word) and (edits := vowel_edits(word, standard)):
                yield self._proposal(standard, edits)

    def typos(self, word: str) -> Iterator[Proposal]:
        if len(word) < 4:
            return
        vocabulary = self._vocabulary
        rows = {row for key in deletions(fold(word)) for row in vocabulary.index.rows(TYPO + key)}
        for row in sorted(rows):
            if edits := typo_edits(word, vocabulary.words[row]):
                yield self._proposal(vocabulary.words[row], edits)

    def spaces(self, word: str) -> Iterator[Proposal]:
        """Two words typed as one."""
        vocabulary = self._vocabulary
        for cut in range(1, len(word) - 1):
            if word[:cut] not in vocabulary.rows or word[cut:] not in vocabulary.rows:
                continue
            for first, first_edits in vocabulary.listed_spellings(word[:cut]):
                for second, second_edits in vocabulary.listed_spellings(word[cut:]):
                    rows = vocabulary.rows[first], vocabulary.rows[second]
                    if vocabulary.pair_count(*rows) and (cut > 1 or first == "o"):
                        shortest = min(len(first), len(second), 4)
                        edits = (f"spaces:length{shortest}", *{*first_edits, *second_edits})
                        frequency = vocabulary.pair_frequency(first, second)
                        yield Proposal(f"{first} {second}", tuple(sorted(edits)), frequency)


def _after(edits: Edits, proposals: Iterable[Proposal]) -> Iterable[Proposal]:
    """Proposals for a form that `edits` had already made of the word."""
    if not edits:
        return proposals
    return [Proposal(text, edits + more, frequency) for text, more, frequency in proposals]


def harmonize_particle(particle: str, host: str) -> str:
    """A folded particle as it is spelled after `host`."""
    if particle == "ki":
        return particle
    if particle[0] in "dt":
        particle = "de"
    spelled = in_harmony(last_vowel(host), particle)[1:]
    return re.sub("(?<=ym.)s", "ş", spelled)
