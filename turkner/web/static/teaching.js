// The corrections so far, with undo and redo, and the model that this tab trains on them.

import { corrections } from "./corrections.js";
import {
  byId,
  download,
  downloadJsonLines,
  element,
  firstOf,
  on,
  quietButton,
  show,
} from "./dom.js";
import { report, tell, toast, withdraw } from "./messages.js";
import { closePanel } from "./panel.js";
import * as service from "./service.js";
import { caption, say } from "./strings.js";
import { cut, lengthOf, weave } from "./text.js";
import { workspace } from "./workspace.js";

const FIRST_SHOWN = 5;
let training = null; // the AbortController of a training that is running
let failure = null;

const labelWords = (label) => (label ? caption(label) : say("noEntity"));
const digest = (records) =>
  Array.from(JSON.stringify(records)).reduce(
    (sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0,
    0,
  );

function drawCorrected([sentence, spans]) {
  const plain = (range) => cut(sentence, range);
  const mark = (span) => {
    const withdrawMark = () => {
      corrections.add({ marks: [{ sentence, ...span, withdrawn: true }] });
      byId("undo").focus();
      workspace.refresh();
    };
    const attributes = {
      "data-label": span.label ?? undefined,
      "data-caption": labelWords(span.label),
    };
    return [
      element(span.label ? "b" : "s", attributes, plain(span)),
      quietButton("", withdrawMark, {
        "aria-label": say("withdraw", plain(span)),
        title: say("withdraw", plain(span)),
      }),
    ];
  };
  return element("li", {}, weave({ start: 0, end: lengthOf(sentence) }, spans, mark, plain));
}

function trainingState() {
  const { trained } = workspace;
  if (training) return [element("progress"), say("training")];
  if (failure)
    return element(
      "span",
      { class: "failure" },
      say(failure.key ?? "failed", say("train"), failure.detail ?? failure.message),
    );
  if (!trained) return say("trainHint");
  const isCurrent = trained.digest === digest(corrections.records());
  return `${say("trained", trained.learned, trained.corrections)} ${isCurrent ? "" : say("trainAgain")}`;
}

let drawnFor = null;

export function renderTeaching(isForced = false) {
  const { count, steps, done, sentences, apart, isStored } = corrections;
  byId("teaching").hidden = steps.length === 0 && !workspace.trained;
  if (drawnFor !== sentences || isForced) {
    drawnFor = sentences;
    if (!isStored) tell("notStored", () => say("notStored"));
    const item = (...children) => element("li", {}, children);
    const splits = apart.map(([form, name]) => item(say("keptApart", form, name)));
    show("corrections", [
      firstOf([...sentences].reverse(), drawCorrected, item, FIRST_SHOWN),
      splits,
    ]);
  }
  show("correction-count", `${count + apart.length}`);
  show("training", trainingState());
  byId("train").textContent = say(training ? "cancel" : "train");
  byId("train").disabled = count === 0 && !training;
  byId("download-corrections").disabled = count === 0;
  byId("download-model").hidden = byId("untrain").hidden = !workspace.trained;
  byId("undo").ariaDisabled = done === 0;
  byId("redo").ariaDisabled = done === steps.length;
}

function describeStep({ marks, apart }) {
  if (apart) return say("keptApart", ...apart);
  const [mark] = marks;
  const words = `${cut(mark.sentence, mark)} → ${labelWords(mark.label)}`;
  return mark.withdrawn
    ? say("withdraw", words)
    : words + (marks.length > 1 ? ` ×${marks.length}` : "");
}

function travel(direction) {
  const step = corrections[direction]();
  if (!step) return;
  closePanel();
  toast(say(direction === "undo" ? "undone" : "redone", describeStep(step)));
  workspace.refresh();
}

async function train() {
  [training, failure] = [new AbortController(), null];
  renderTeaching();
  const records = corrections.records();
  try {
    const trained = await service.train(records, workspace.trained?.id, training.signal);
    workspace.setTrained({ ...trained, digest: digest(records) });
    withdraw("modelGone");
  } catch (error) {
    if (error.name !== "AbortError") failure = error;
  }
  training = null;
  await workspace.refresh();
}

/** Go back to the served model, and let the service drop this tab's. */
export function untrain() {
  const { trained } = workspace;
  training?.abort();
  failure = null;
  workspace.setTrained(undefined);
  // If the service is down, the model has gone with it.
  if (trained) service.forgetModel(trained.id).catch(() => {});
}

on("undo", "click", () => travel("undo"));
on("redo", "click", () => travel("redo"));
on("train", "click", () => (training ? training.abort() : workspace.busy(train)));
on("untrain", "click", () => {
  untrain();
  workspace.refresh();
});
on("download-corrections", "click", () =>
  downloadJsonLines("corrections.jsonl", corrections.records()),
);
on("download-model", "click", () =>
  workspace.busy(async () => {
    try {
      download("mine.model", await service.modelFile(workspace.trained.id));
    } catch (error) {
      report("modelGone", error);
    }
  }),
);
// Outside a text field, a browser would still undo the typing in the text box.
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isTyping = event.target.matches("textarea, input:not([type=checkbox])");
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
// Tabs share their corrections, or the last one to save would erase the others'.
addEventListener("storage", () => {
  corrections.load();
  workspace.refresh();
});
addEventListener("beforeunload", (event) => corrections.isStored || event.preventDefault());
