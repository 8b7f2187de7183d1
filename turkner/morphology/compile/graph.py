"""Walks zeyrek's suffix graph into an automaton.

zeyrek guards each suffix with conditions on the path so far. Those on sounds and on the last few
suffixes are settled here, by giving each answer a state of its own. Those on the root, or on a
suffix anywhere earlier, would multiply the states, so they become bits that the walk carries.
"""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from turkner.morphology.automaton import Arc, Automaton, Start
from turkner.morphology.compile.zeyrek_adapter import Path, can_end, follow, graph_transitions

Condition = Any

_ON_ROOT = frozenset(
    "HasRootAttribute SecondaryPosIs DictionaryItemIs DictionaryItemIsAny RootSurfaceIs "
    "RootSurfaceIsAny".split()
)
_ON_ANY_SUFFIX = frozenset({"ContainsMorpheme", "ContainsMorphemeSequence"})
_ON_GROUP = frozenset(
    "LastDerivationIs LastDerivationIsAny CurrentGroupContainsAny NoSurfaceAfterDerivation "
    "HasAnySuffixSurface".split()
)
_ON_LAST_GROUP = frozenset({"PreviousGroupContains", "PreviousGroupContainsMorpheme"})
_MORE_LETTERS = 1  # the bit of HasTail, known once an arc's letters are


class _Guard(NamedTuple):
    """The bits that an arc has tested, the values that it needs, and the bits that it sets."""

    tested: int = 0
    needed: int = 0
    sets: int = 0


def _kind(condition: Condition) -> str:
    return type(condition).__name__


def _atoms(condition: Condition) -> Iterator[Condition]:
    if _kind(condition) == "NotCondition":
        yield from _atoms(condition.condition)
    elif _kind(condition) == "CombinedCondition":
        for part in condition.conditions:
            yield from _atoms(part)
    elif condition is not None:
        yield condition


class GraphWalker:
    def __init__(self) -> None:
        atoms = [atom for step in graph_transitions() for atom in _atoms(step.condition)]
        distinct = list({repr(atom): atom for atom in atoms}.values())
        self._on_suffix = [atom for atom in distinct if _kind(atom) in _ON_ANY_SUFFIX]
        self._on_root = [atom for atom in distinct if _kind(atom) in _ON_ROOT]
        bits = {repr(atom): 2 << n for n, atom in enumerate(self._on_suffix + self._on_root)}
        self._bits = {atom: bits[repr(atom)] for atom in atoms if repr(atom) in bits}
        self._bits.update({atom: _MORE_LETTERS for atom in atoms if _kind(atom) == "HasTail"})
        self._on_group = [atom for atom in distinct if _kind(atom) in _ON_GROUP | _ON_LAST_GROUP]
        self._on_last_group = [atom for atom in distinct if _kind(atom) in _ON_LAST_GROUP]
        self._sequences = [atom for atom in distinct if _kind(atom).endswith("Sequence")]
        self._named = {name for atom in self._on_root for name in _named_roots(atom)}
        self._states: dict[Hashable, int] = {}
        self._paths: list[Path] = []  # one path that leads to each state
        self._steps: dict[int, list[tuple[Condition, str, str, int, int]]] = {}
        self._starts: dict[Hashable, Start] = {}

    def start(self, path: Path) -> Start:
        """Where the walk of a root's ending begins."""
        item, surface = path.dict_item, path.stem_transition.surface
        shared = (path.current_state, frozenset(path.sounds), item.secondary_pos, *item.attributes)
        named = item.id_ in self._named or surface in self._named
        key = (shared, item.id_, surface) if named else shared
        if key not in self._starts:
            bits = sum(self._bits[atom] for atom in self._on_root if atom.accept(path))
            self._starts[key] = Start(self._state(path), bits | self._suffix_bits(path))
        return self._starts[key]

    def automaton(self, starts: list[Start]) -> tuple[Automaton, list[Start]]:
        """The smallest automaton for these starts, and the starts in its numbering."""
        arcs: dict[int, list[Arc]] = {}
        waiting = [start.state for start in starts]
        while waiting:
            state = waiting.pop()
            if state not in arcs:
                arcs[state] = list(self._arcs(state, "", _Guard(), may_end=True))
                waiting.extend(arc.target for arc in arcs[state] if arc.letters)
        merged = _merge_equal_states(arcs)
        rows = {
            merged[state]: [arc._replace(target=merged.get(arc.target, 0)) for arc in leaving]
            for state, leaving in arcs.items()
        }
        automaton = Automaton.from_arcs([rows[state] for state in range(len(rows))])
        return automaton, [start._replace(state=merged[start.state]) for start in starts]

    def _suffix_bits(self, path: Path) -> int:
        """The conditions on any suffix that the path's last steps fulfil."""
        tags = [step.morpheme.id_ for step in path.transitions[-8:]]
        bits = 0
        for atom in self._on_suffix:
            wanted = [morpheme.id_ for morpheme in atom.morphemes]
            in_order = _kind(atom).endswith("Sequence")
            if tags[-len(wanted) :] == wanted if in_order else tags[-1] in wanted:
                bits |= self._bits[atom]
        return bits

    def _state(self, path: Path) -> int:
        """Paths share a state if no condition could tell them apart, now or later."""
        state, steps = path.current_state, path.transitions
        tags = [step.morpheme.id_ for step in steps[-8:]]
        group_start = max((n for n, step in enumerate(steps) if step.is_derivative), default=0)
        group = {part for step in steps[group_start:] for part in (step.state, step.morpheme.id_)}
        key = (
            state,
            frozenset(sound for sound in path.sounds if not sound.name.startswith("First")),
            path.previous_state,
            tuple(atom.accept(path) for atom in self._on_group),
            tuple(not group.isdisjoint(_subjects(atom)) for atom in self._on_last_group),
            tuple(_overlap(tags, _subjects(atom)) for atom in self._sequences),
        )
        if key not in self._states:
            self._states[key] = len(self._paths)
            self._paths.append(path)
        return self._states[key]

    def _next_steps(self, state: int) -> list[tuple[Condition, str, str, int, int]]:
        if state not in self._steps:
            path = self._paths[state]
            steps = self._steps[state] = []
            for transition in path.current_state.outgoing:
                condition = transition.condition
                if any(passes for passes, _ in self._outcomes(condition, path, _Guard())):
                    letters, longer = follow(path, transition)
                    tag, bits = transition.to_.morpheme.id_, self._suffix_bits(longer)
                    steps.append((condition, letters, tag, bits, self._state(longer)))
        return self._steps[state]

    def _arcs(self, state: int, tags: str, guard: _Guard, may_end: bool) -> Iterator[Arc]:
        """Each way, through silent suffixes, to a suffix with letters or to the word's end."""
        path = self._paths[state]
        if may_end and can_end(path):
            may_end = False
            yield Arc("", tags, 0, guard.tested & ~_MORE_LETTERS, guard.needed, 0)
        for condition, letters, tag, bits, target in self._next_steps(state):
            for passes, (tested, needed, sets) in self._outcomes(condition, path, guard):
                if passes and letters:
                    tested, needed = tested & ~_MORE_LETTERS, needed & ~_MORE_LETTERS
                    yield Arc(letters, f"{tags} {tag}", target, tested, needed, sets | bits)
                elif passes:
                    ends = may_end and not needed & _MORE_LETTERS
                    after = _Guard(tested, needed, sets | bits)
                    yield from self._arcs(target, f"{tags} {tag}", after, ends)

    def _outcomes(
        self, condition: Condition, path: Path, guard: _Guard
    ) -> list[tuple[bool, _Guard]]:
        """A condition's value for each setting of the bits that it reads."""
        if condition is None:
            return [(True, guard)]
        if _kind(condition) == "NotCondition":
            return [(not v, g) for v, g in self._outcomes(condition.condition, path, guard)]
        if _kind(condition) == "CombinedCondition":
            decisive = condition.operator == "OR"
            outcomes = [(not decisive, guard)]
            for part in condition.conditions:
                outcomes = [
                    outcome
                    for v, g in outcomes
                    for outcome in ([(v, g)] if v == decisive else self._outcomes(part, path, g))
                ]
            return outcomes
        bit = self._bits.get(condition)
        if bit is None:
            return [(condition.accept(path), guard)]
        tested, needed, sets = guard
        if bit & (tested | sets):
            return [(bool(bit & (needed | sets)), guard)]
        return [
            (True, _Guard(tested | bit, needed | bit, sets)),
            (False, _Guard(tested | bit, needed, sets)),
        ]


def _named_roots(atom: Condition) -> list[str]:
    """The dictionary ids or spellings that a condition singles out."""
    items = getattr(atom, "items", [getattr(atom, "dict_item", None)])
    spellings = getattr(atom, "surfaces", [getattr(atom, "surface", "")])
    return [*(item.id_ for item in items if item), *spellings]


def _subjects(atom: Condition) -> list[Any]:
    """The graph states, or else the tags, that a condition looks for."""
    return list(getattr(atom, "states", None) or (morpheme.id_ for morpheme in atom.morphemes))


def _overlap(tags: list[str], sequence: list[str]) -> int:
    """How much of the sequence's beginning the tags end with."""
    return next((n for n in range(len(sequence), 0, -1) if tags[-n:] == sequence[:n]), 0)


def _merge_equal_states(arcs: dict[int, list[Arc]]) -> dict[int, int]:
    """Moore's algorithm: split groups of states until the arcs of each group lead alike."""
    labels: dict[Hashable, int] = {}
    groups = {
        state: labels.setdefault(tuple(arc._replace(target=0) for arc in leaving), len(labels))
        for state, leaving in arcs.items()
    }
    targets = {state: [arc.target for arc in arcs[state] if arc.letters] for state in arcs}
    while True:
        count, labels = len(labels), {}
        groups = {
            state: labels.setdefault((groups[state], *map(groups.get, reached)), len(labels))
            for state, reached in targets.items()
        }
        if len(labels) == count:
            return groups
