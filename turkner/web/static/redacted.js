// The view of the open texts with their personal data hidden.

import { byId, download, element, on, show } from "./dom.js";
import { report, withdraw } from "./messages.js";
import { redact } from "./service.js";
import { caption, say } from "./strings.js";
import { Text, lineSpans, weave } from "./text.js";
import { workspace } from "./workspace.js";

let copies = []; // for each source, its text with `hidden` spans
let controller = null;
let shownFor = null;

/** What the user, or the model that the user trained, has marked as personal is hidden too. */
function requestFor(source) {
  const isTaught = ({ score }) => score === undefined || workspace.trained;
  const isPersonal = ({ label }) => workspace.served.personal_labels.includes(label);
  const marked = source.texts
    .flatMap((text) => text.entities ?? [])
    .filter((e) => isPersonal(e) && isTaught(e));
  return {
    text: source.texts
      .map(({ text }) => text)
      .join(source.texts[0].read.is_document ? "\n\n" : "\n"),
    style: byId("style").value,
    hide_names: [...new Set(marked.map((entity) => entity.name ?? entity.text))],
  };
}

function drawCopy({ source, text: string, hidden }) {
  const text = new Text({ text: string, sentences: [] });
  const plain = (range) => text.slice(range);
  const mark = ({ label }, part) =>
    element("mark", { "data-label": label, title: caption(label) }, plain(part));
  const line = (span) => element("p", { class: "turkner" }, weave(span, hidden, mark, plain));
  const heading = element("h3", {}, source.title === "typed" ? "" : source.name);
  return element("article", {}, heading, lineSpans(string).map(line));
}

export async function renderRedacted() {
  if (byId("redacted-view").hidden) return;
  const sources = workspace.sources.filter((source) => source.texts.length);
  const requests = sources.map(requestFor);
  const signature = JSON.stringify([
    workspace.served.fingerprint,
    document.documentElement.lang,
    requests,
  ]);
  if (signature === shownFor) return;
  shownFor = signature;
  controller?.abort();
  const { signal } = (controller = new AbortController());
  byId("download-redacted").disabled = true;
  show("redacted", element("progress", { "aria-label": say("redacted") }));
  withdraw("redacted");
  try {
    const records = await workspace.busy(() =>
      Promise.all(requests.map((request) => redact(request, signal))),
    );
    copies = records.map((record, index) => ({ ...record, source: sources[index] }));
    show("redacted", copies.map(drawCopy));
    byId("download-redacted").disabled = false;
  } catch (error) {
    if (signal.aborted) return;
    shownFor = null;
    show("redacted", []);
    report("redacted", error, () => say("redacted"));
  }
}

function showView(isRedacted) {
  byId("text-view").hidden = byId("text-options").hidden = isRedacted;
  byId("redacted-view").hidden = byId("redacted-options").hidden = !isRedacted;
  byId("view-text").ariaPressed = !isRedacted;
  byId("view-redacted").ariaPressed = isRedacted;
  renderRedacted();
}

showView(false);
on("view-text", "click", () => showView(false));
on("view-redacted", "click", () => showView(true));
on("style", "change", renderRedacted);
// The files' names stay out of the download, since a name may itself be personal.
on("download-redacted", "click", () => {
  download(
    "redacted.txt",
    new Blob([copies.map(({ text }) => text + "\n").join("\n")], { type: "text/plain" }),
  );
});
