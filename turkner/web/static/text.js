// One text: a document, or a tweet or row of its own. Offsets count code points, as the service's do.

const WORD = /[\p{L}\p{M}\p{N}]/u;
const OPENING = /[\p{L}\p{N}\p{Sc}%]/u;
const CLOSING = /[\p{L}\p{M}\p{N}\p{Sc}%]/u;
const SIGN = /[-+−@]/u;
const ABBREVIATED = /(?:\.\p{L}| (?:Şti|Ltd|Inc|Co))\.$/u;
const SUFFIX = /(?<=.)['’‘´`](?:\p{Ll}+|\p{Lu}+)$/u;

export const overlaps = (a, b) => a.start < b.end && b.start < a.end;
export const isSameSpan = (a, b) => a.start === b.start && a.end === b.end;
export const lengthOf = (string) => Array.from(string).length;
export const cut = (string, { start, end }) => Array.from(string).slice(start, end).join("");
export const lower = (string) => string.replaceAll("İ", "i").replaceAll("I", "ı").toLowerCase();

/** The spans of a sorted list that reach into a range, found by bisection. */
export function within(spans, { start, end }) {
  let low = 0;
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >> 1;
    if (spans[middle].end <= start) low = middle + 1;
    else high = middle;
  }
  let stop = low;
  while (stop < spans.length && spans[stop].start < end) stop++;
  return spans.slice(low, stop);
}

/** A range cut at the spans in it: `inside` draws those, `between` the rest. */
export function weave(range, spans, inside, between) {
  const nodes = [];
  let position = range.start;
  for (const span of within(spans, range)) {
    const part = { start: Math.max(span.start, position), end: Math.min(span.end, range.end) };
    nodes.push(between({ start: position, end: part.start }), inside(span, part));
    position = part.end;
  }
  return [...nodes, between({ start: position, end: range.end })].flat();
}

/** The spans of a string's lines, without the blank ones. */
export function lineSpans(string) {
  const spans = [];
  let start = 0;
  for (const line of string.split("\n")) {
    const end = start + lengthOf(line);
    if (line.trim()) spans.push({ start, end });
    start = end + 1;
  }
  return spans;
}

/** Where a phrase stands in a string as whole words. */
export function occurrences(string, phrase) {
  const spans = [];
  let [counted, start] = [0, 0];
  for (let at = string.indexOf(phrase); at >= 0; at = string.indexOf(phrase, at + phrase.length)) {
    start += lengthOf(string.slice(counted, at));
    counted = at;
    const neighbours = (string[at - 1] ?? "") + (string[at + phrase.length] ?? "");
    if (!WORD.test(neighbours)) spans.push({ start, end: start + lengthOf(phrase) });
  }
  return spans;
}

export class Text {
  entities = null; // until the text has been analyzed
  relations = [];
  changes = [];

  /** `read` is what the service gives for a text of a file. */
  constructor(read, source) {
    this.read = read;
    this.source = source;
    this.text = read.text;
    // A string can be sliced by code points, unless it holds one outside the basic plane.
    this.characters = /[\u{10000}-\u{10ffff}]/u.test(read.text) ? Array.from(read.text) : read.text;
    this.sentences = read.sentences.map(([start, end]) => ({ start, end }));
  }

  accept({ entities, relations, changes }) {
    this.entities = entities;
    this.changes = changes;
    this.relations = relations;
  }

  slice({ start, end }) {
    const part = this.characters.slice(start, end);
    return Array.isArray(part) ? part.join("") : part;
  }

  /** Where in its file a span stands: `{page: 3}`, `{sheet: "Ocak", row: 5}` and the like. */
  placeOf({ start }) {
    return this.read.places[this.read.starts.findLastIndex((first) => first <= start)];
  }

  /** The sentence of a span, or the sentences, where it crosses a break. */
  around(span) {
    const sentences = within(this.sentences, span);
    return {
      start: Math.min(span.start, sentences[0]?.start ?? Infinity),
      end: Math.max(span.end, sentences.at(-1)?.end ?? 0),
    };
  }

  /** A rough selection as an entity's span: whole words, without an apostrophe suffix. */
  snap({ start, end }) {
    const is = (kind, index) => kind.test(this.characters[index] ?? "");
    const selectedEnd = end;
    while (start < end && !is(OPENING, start) && !(is(SIGN, start) && is(OPENING, start + 1)))
      start++;
    while (start < end && !is(CLOSING, end - 1)) end--;
    if (start === end) return null;
    while (is(WORD, start) && is(WORD, start - 1)) start--;
    while (is(WORD, end - 1) && is(WORD, end)) end++;
    if (end < selectedEnd && ABBREVIATED.test(this.slice({ start, end: end + 1 }))) end++;
    const suffix = SUFFIX.exec(this.slice({ start, end }))?.[0] ?? "";
    return { start, end: end - lengthOf(suffix) };
  }

  /**
   * The mentions of a name: the entities that `isSame`, and the phrase wherever no longer name
   * holds it. `deniz` is not `Deniz`, except in a sentence that is written without capitals.
   */
  mentionsOf(phrase, isSame) {
    const spans = this.entities.filter(isSame);
    for (const span of occurrences(lower(this.text), lower(phrase))) {
      const [written, sentence] = [this.slice(span), this.slice(this.around(span))];
      const isCommonWord =
        written !== phrase && written === lower(written) && sentence !== lower(sentence);
      const isTaken = (entity) =>
        isSame(entity) || entity.start < span.start || entity.end > span.end;
      if (!isCommonWord && !within(this.entities, span).some(isTaken)) spans.push(span);
    }
    return spans;
  }

  /** The record of `turkner relations extract`, with the user's corrections made. */
  record() {
    const place = this.source.file ? { file: this.source.file, ...this.placeOf({ start: 0 }) } : {};
    const entities = this.entities.map(({ mention, link, ...entity }) => entity);
    const relations = this.relations.map(({ office, ...relation }) => relation);
    return { ...place, text: this.text, entities, relations };
  }
}
