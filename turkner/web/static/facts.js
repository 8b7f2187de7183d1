// Relations as facts between joined names, and the table of all of them.

import { element, firstOf, quietButton } from "./dom.js";
import { drawSentence, keyOf, nameOf } from "./entities.js";
import { caption, percent, say } from "./strings.js";

/** The best attested first. `symmetric` are the labels that have no direction. */
export function collectFacts(texts, symmetric) {
  const facts = new Map();
  for (const text of texts) {
    for (const { label, score, office = "", ...ends } of text.relations) {
      const [head, tail] = [text.entities[ends.head], text.entities[ends.tail]];
      const keys = [keyOf(head), keyOf(tail)];
      if (keys[0] === keys[1]) continue;
      const isSymmetric = symmetric.includes(label);
      const key = JSON.stringify([label, office, isSymmetric ? keys.toSorted() : keys]);
      if (!facts.has(key))
        facts.set(key, { head, tail, keys, label, office, isSymmetric, score, evidence: [] });
      const fact = facts.get(key);
      fact.score = Math.max(fact.score, score);
      // A dropped subject stands in an earlier sentence than the one that states the fact.
      const focus = head.start > tail.start ? head : tail;
      const last = fact.evidence.at(-1);
      if (last?.text === text && text.around(last.focus).start === text.around(focus).start)
        continue;
      fact.evidence.push({
        text,
        focus,
        entities: [head, tail, text.entities[ends.role]].filter(Boolean),
      });
    }
  }
  return [...facts.values()].sort(
    (a, b) => b.evidence.length - a.evidence.length || b.score - a.score,
  );
}

export function drawFacts(facts, choose) {
  const name = (entity) =>
    quietButton(nameOf(entity), () => choose({ entity }, true), {
      "data-label": entity.label,
      lang: "tr",
      tabindex: -1,
    });
  const draw = (fact) => {
    const open = () => choose({ facts: [fact] }, true);
    const others = fact.evidence.length - 1;
    const cells = [
      name(fact.head),
      quietButton(caption(fact.label), open),
      name(fact.tail),
      fact.office,
      say("percent", percent(fact.score)),
      [
        ...drawSentence(fact.evidence[0]),
        others ? quietButton(`+${others}`, open, { tabindex: -1 }) : "",
      ],
    ];
    return element(
      "tr",
      {},
      cells.map((cell) => element("td", {}, cell)),
    );
  };
  return firstOf(facts, draw, (button) => element("tr", {}, element("td", { colspan: 6 }, button)));
}
