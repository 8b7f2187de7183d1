// What went wrong or was passed over, in the user's language, until the user closes it.

import { element, quietButton, show } from "./dom.js";
import { Problem } from "./service.js";
import { say } from "./strings.js";

const messages = new Map(); // by subject, so that a second try replaces the first one's message

/** `controls` draws what the user can do about it. */
export function tell(subject, words, controls = () => []) {
  messages.set(subject, { words, controls });
  renderMessages();
}

export function withdraw(subject) {
  if (messages.delete(subject)) renderMessages();
}

export function withdrawAll() {
  messages.clear();
  renderMessages();
}

/** Say why something failed, unless the user cancelled it. `name` gives the name of what failed. */
export function report(subject, error, name = () => "turkner", controls = undefined) {
  if (error.name === "AbortError") return;
  const { key, detail } = error instanceof Problem ? error : new Problem("failed", error.message);
  tell(key === "offline" ? key : subject, () => say(key, name(), detail), controls);
  document.getElementById("messages").scrollIntoView({ block: "nearest" });
}

export function renderMessages() {
  const draw = ([subject, { words, controls }]) =>
    element(
      "div",
      {},
      element("p", {}, words()),
      quietButton("✕", () => withdraw(subject), { "aria-label": say("close") }),
      controls(),
    );
  show("messages", [...messages].map(draw));
}

let toastTimer;

/** A passing word on what a key or button just did, which may have happened out of sight. */
export function toast(words) {
  show("toast", words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => show("toast", []), 4000);
}
