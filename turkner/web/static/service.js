// Calls to the service. Addresses are relative, so that the page works under a proxy's prefix.

/** Why something failed: the key of a phrase, and the detail that the phrase may quote. */
export class Problem extends Error {
  constructor(key, detail = "") {
    super(key);
    this.key = key;
    this.detail = detail;
  }
}

// The service's own limit, checked here too so that a huge file is never sent.
const MAX_UPLOAD_BYTES = 50_000_000;
const CAUSE_OF_STATUS = { 410: "modelGone", 413: "long", 503: "busy" };

async function call(path, options) {
  const response = await fetch(`api/${path}`, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Problem("offline");
  });
  if (response.ok) return response;
  const { cause, detail = `${response.status}` } = await response.json().catch(() => ({}));
  throw new Problem(cause ?? CAUSE_OF_STATUS[response.status] ?? "failed", detail);
}

const post = (path, body, signal) =>
  call(path, { method: "POST", body: JSON.stringify(body), signal });
const ask = async (...request) => (await post(...request)).json();

export const status = (model) => ask("page/status", { model });
export const inspect = (request, signal) => ask("page/inspect", request, signal);
export const link = (mentions, apart) => ask("page/link", { mentions, apart });
export const redact = (request, signal) => ask("redact", request, signal);
export const train = (records, model, signal) => ask("page/train", { records, model }, signal);
export const forgetModel = (model) => post("page/forget", { model });
export const modelFile = async (model) => (await post("page/model", { model })).blob();
export const workbook = async (request) => (await post("page/workbook", request)).blob();

/** The texts of a file, or of a blob of pasted text. `options` may name an encoding or a field. */
export async function read(blob, options, signal) {
  if (blob.size > MAX_UPLOAD_BYTES) throw new Problem("long");
  const body = await blob.arrayBuffer().catch(() => {
    throw new Problem("unreadable"); // as a dropped folder is
  });
  const query = new URLSearchParams(blob.name ? { ...options, name: blob.name } : {});
  return (await call(`page/read?${query}`, { method: "POST", body, signal })).json();
}
