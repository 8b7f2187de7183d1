// The user's corrections, as a list of steps that can be undone and redone.
//
// A step is `{marks}` or `{apart: [form, name]}`. A mark is `{sentence, start, end, label}`, where a
// null label says "no entity", and `withdrawn` takes a correction back. Marks are tied to their
// sentence and not to a place in a text, so they hold wherever that sentence turns up.

import { browserStore } from "./storage.js";
import { cut, lengthOf, lower, occurrences, overlaps } from "./text.js";

const SIMILAR = 0.6; // the share of their words that a sentence and its edited form have in common

const wordsOf = (sentence) => new Set(lower(sentence).match(/[\p{L}\p{N}]+/gu));
const moved = (span, shift) => ({ ...span, start: span.start + shift, end: span.end + shift });

function similarity(one, other) {
  const [ones, others] = [wordsOf(one), wordsOf(other)];
  const common = [...ones].filter((word) => others.has(word)).length;
  const share = (2 * common) / (ones.size + others.size);
  const isPart = common > 1 && common === Math.min(ones.size, others.size);
  return isPart ? Math.max(share, SIMILAR) : share;
}

/** The mark's place in the edited sentence that is most like its own, if there is one. */
function placeAfterEdit(mark, sentences) {
  const phrase = lower(cut(mark.sentence, mark));
  const rank = occurrences(lower(mark.sentence), phrase).findIndex(
    ({ start }) => start === mark.start,
  );
  let [best, bestShare] = [undefined, SIMILAR - 1e-9];
  for (const sentence of sentences) {
    const spans = occurrences(lower(sentence), phrase);
    const share = spans.length ? similarity(mark.sentence, sentence) : 0;
    if (share > bestShare)
      [best, bestShare] = [{ sentence, ...(spans[rank] ?? spans.at(-1)) }, share];
  }
  return best;
}

class Corrections {
  isStored = true;

  load() {
    ({ steps: this.steps, done: this.done } = browserStore.read("corrections") ?? {
      steps: [],
      done: 0,
    });
    this.replay();
  }

  save() {
    this.isStored = browserStore.write("corrections", { steps: this.steps, done: this.done });
    this.replay();
  }

  add(step) {
    this.steps.splice(this.done++, Infinity, step);
    this.save();
  }

  /** Both give the step that they took, if there was one. */
  undo() {
    if (this.done === 0) return undefined;
    this.done--;
    this.save();
    return this.steps[this.done];
  }

  redo() {
    if (this.done === this.steps.length) return undefined;
    this.done++;
    this.save();
    return this.steps[this.done - 1];
  }

  replay() {
    const steps = this.steps.slice(0, this.done);
    const marks = steps.flatMap((step) => step.marks ?? []);
    this.apart = steps.filter((step) => step.apart).map((step) => step.apart);
    // A name that crosses a sentence break makes one sentence of two, with the marks of both.
    const joined = [...new Set(marks.filter((mark) => mark.crosses).map((mark) => mark.sentence))];
    joined.sort((a, b) => b.length - a.length);
    this.sentences = new Map();
    for (const { sentence: own, start, end, label, withdrawn } of marks) {
      const opens = (long) => `${long} `.startsWith(`${own} `);
      const sentence = joined.find((long) => opens(long) || long.endsWith(` ${own}`)) ?? own;
      const shift = opens(sentence) ? 0 : lengthOf(sentence) - lengthOf(own);
      const span = moved({ start, end, label }, shift);
      const spans = (this.sentences.get(sentence) ?? []).filter((other) => !overlaps(other, span));
      if (!withdrawn) spans.push(span);
      this.sentences.delete(sentence); // so that the latest comes last
      if (spans.length)
        this.sentences.set(
          sentence,
          spans.sort((a, b) => a.start - b.start),
        );
    }
    this.joined = joined.filter((sentence) => this.sentences.has(sentence));
    const spans = [...this.sentences.values()].flat();
    this.count = spans.length;
    this.labels = [...new Set(spans.map(({ label }) => label).filter(Boolean))];
    this.byText = new WeakMap();
  }

  /** Give spans, each `{text, span}`, a label. With none, the entities in them are removed. */
  correct(places, label) {
    const marks = places.flatMap(({ text, span }) => {
      const spans = label ? [span] : text.entities.filter((entity) => overlaps(entity, span));
      return spans.map(({ start, end }) => {
        const context = text.around({ start, end });
        const crosses = text.sentences.some(
          (s) => context.start < s.start && s.start < context.end,
        );
        return {
          sentence: text.slice(context),
          ...moved({ start, end, label }, -context.start),
          crosses,
        };
      });
    });
    if (marks.length) this.add({ marks });
  }

  /** The corrections that hold in a text, by its offsets. */
  in(text) {
    if (!this.byText.has(text)) {
      const spans = [];
      let covered = 0;
      for (const { start, end } of this.count ? text.sentences : []) {
        if (start < covered) continue;
        const startsHere = (long) => text.slice({ start, end: start + lengthOf(long) }) === long;
        const sentence = this.joined.find(startsHere) ?? text.slice({ start, end });
        spans.push(...(this.sentences.get(sentence) ?? []).map((span) => moved(span, start)));
        covered = start + lengthOf(sentence);
      }
      this.byText.set(text, spans);
    }
    return this.byText.get(text);
  }

  /** Move the marks of the sentences that an edit changed to their new wording. */
  followEdit(before, after, elsewhere) {
    if (!this.steps.length) return;
    const holds = (texts, sentence) => texts.some(({ text }) => text.includes(sentence));
    const sentencesOf = (texts) =>
      new Set(texts.flatMap((text) => text.sentences.map((s) => text.slice(s))));
    const [old, current] = [sentencesOf(before), sentencesOf(after)];
    const edited = [...current].filter((sentence) => !old.has(sentence));
    for (const mark of this.steps.flatMap((step) => step.marks ?? [])) {
      const isLost = mark.crosses
        ? holds(before, mark.sentence) && !holds(after, mark.sentence)
        : old.has(mark.sentence) && !current.has(mark.sentence);
      if (!isLost || holds(elsewhere, mark.sentence)) continue;
      const pairs = edited.slice(1).map((sentence, index) => `${edited[index]} ${sentence}`);
      Object.assign(mark, placeAfterEdit(mark, mark.crosses ? pairs : edited));
    }
    this.save();
  }

  /** Partial labels: the user has vouched for these spans, and for nothing else in the sentence. */
  records() {
    return [...this.sentences].map(([text, spans]) => {
      const removed = spans.filter(({ label }) => !label).map(({ start, end }) => ({ start, end }));
      const entities = spans.filter(({ label }) => label);
      return { text, entities, complete: false, ...(removed.length && { not_entities: removed }) };
    });
  }
}

export const corrections = new Corrections();
corrections.load();
