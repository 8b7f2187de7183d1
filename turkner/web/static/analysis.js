// One analyzed text and the user's corrections. Offsets count code points, as the service's do.

const WORD = /[\p{L}\p{M}\p{N}]/u;
const OPENING = /[\p{L}\p{N}\p{Sc}%]/u;
const CLOSING = /[\p{L}\p{M}\p{N}\p{Sc}%]/u;
const ABBREVIATED = /\.\p{L}\.$/u;
const SUFFIX = /(?<=.)['’‘´`](?:\p{Ll}+|\p{Lu}+)$/u;

export const overlaps = (a, b) => a.start < b.end && b.start < a.end;
export const keyOf = (entity) => `${entity.label}\n${entity.linked}`;

export class Analysis {
  constructor(record, { file, pages = [] }) {
    this.file = file;
    this.pages = pages;
    this.text = record.text;
    this.characters = Array.from(record.text);
    this.sentences = record.sentences.map(([start, end]) => ({ start, end }));
    this.changes = record.changes;
    this.entities = record.entities;
    this.found = record.relations.map((relation) => ({
      ...relation,
      head: record.entities[relation.head],
      tail: record.entities[relation.tail],
    }));
    this.edits = [];
  }

  slice({ start, end }) {
    return this.characters.slice(start, end).join("");
  }

  pageOf({ start }) {
    return this.pages.findLast((page) => page.start <= start)?.page;
  }

  /** Those whose two entities are still there. */
  get relations() {
    const kept = new Set(this.entities);
    return this.found.filter(({ head, tail }) => kept.has(head) && kept.has(tail));
  }

  /** The sentence of a span, or the sentences, where it crosses a break. */
  around(span) {
    const sentences = this.sentences.filter((sentence) => overlaps(sentence, span));
    return {
      start: Math.min(span.start, sentences[0]?.start ?? Infinity),
      end: Math.max(span.end, sentences.at(-1)?.end ?? 0),
    };
  }

  /** A rough selection as an entity's span: whole words, without an apostrophe suffix. */
  snap({ start, end }) {
    const is = (kind, index) => kind.test(this.characters[index] ?? "");
    const selectedEnd = end;
    while (start < end && !is(OPENING, start)) start++;
    while (start < end && !is(CLOSING, end - 1)) end--;
    if (start === end) return null;
    while (is(WORD, start) && is(WORD, start - 1)) start--;
    while (is(WORD, end - 1) && is(WORD, end)) end++;
    if (end < selectedEnd && ABBREVIATED.test(this.slice({ start, end: end + 1 }))) end++;
    const suffix = SUFFIX.exec(this.slice({ start, end }))?.[0] ?? "";
    return { start, end: end - Array.from(suffix).length };
  }

  /** Give a span a label, or none. The entities that it overlaps go. */
  correct({ start, end }, label) {
    const span = { start, end };
    const text = this.slice(span);
    const twin = this.entities.find((entity) => entity.text === text && entity.label === label);
    const same = this.entities.find((e) => e.start === start && e.end === end && e.label === label);
    this.edits.push({ span, before: this.entities });
    if (same) return;
    this.entities = this.entities.filter((entity) => !overlaps(entity, span));
    if (label) this.entities.push({ start, end, label, text, linked: twin?.linked ?? text });
    this.entities.sort((a, b) => a.start - b.start);
  }

  undo() {
    this.entities = this.edits.pop().before;
  }

  record() {
    const indexes = new Map(this.entities.map((entity, index) => [entity, index]));
    return {
      file: this.file,
      text: this.text,
      entities: this.entities.map(({ linked, ...entity }) => entity),
      relations: this.relations.map((relation) => ({
        ...relation,
        head: indexes.get(relation.head),
        tail: indexes.get(relation.tail),
      })),
    };
  }

  /** The corrected sentences alone, since the user has not vouched for the others. */
  trainingRecords() {
    const reach = (span) => {
      const sentence = this.around(span);
      const inside = this.entities.filter((entity) => overlaps(entity, sentence));
      const start = Math.min(sentence.start, ...inside.map((entity) => entity.start));
      const end = Math.max(sentence.end, ...inside.map((entity) => entity.end));
      return start < sentence.start || end > sentence.end ? reach({ start, end }) : sentence;
    };
    const spans = [];
    for (const span of this.edits.map(({ span }) => reach(span)).sort((a, b) => a.start - b.start)) {
      const last = spans.at(-1);
      if (last && overlaps(last, span)) last.end = Math.max(last.end, span.end);
      else spans.push(span);
    }
    return spans.map((span) => ({
      text: this.slice(span),
      entities: this.entities
        .filter((entity) => overlaps(entity, span))
        .map(({ start, end, label }) => ({ start: start - span.start, end: end - span.start, label })),
    }));
  }
}
