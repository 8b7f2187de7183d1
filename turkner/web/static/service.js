// Calls to the service. Addresses are relative, so that the page works under a proxy's prefix.

/** Something to tell the user: a phrase's key, and the values that follow the file's name. */
export class Problem extends Error {
  constructor(key, ...values) {
    super(key);
    this.key = key;
    this.values = values;
  }
}

// The service's own limits, checked here too so that a huge file is never read or sent.
const MAX_PDF_BYTES = 50_000_000;
const MAX_TEXT_BYTES = 8_000_000;

async function call(path, body) {
  const response = await fetch(`api/${path}`, body && { method: "POST", body }).catch(() => {
    throw new Problem("offline");
  });
  if (response.ok) return response.json();
  if (response.status === 413) throw new Problem("long");
  const { cause, detail } = await response.json().catch(() => ({}));
  throw cause ? new Problem(cause) : new Problem("failed", detail ?? response.status);
}

export const health = () => call("health");

export const inspect = (text) => call("inspect", JSON.stringify({ text: text.toWellFormed() }));

export async function readFile(file) {
  const isPdf = /\.pdf$/i.test(file.name);
  if (file.size > (isPdf ? MAX_PDF_BYTES : MAX_TEXT_BYTES)) throw new Problem("long");
  if (isPdf) return call("pdf", file);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return { text: text.replaceAll("\r\n", "\n") };
  } catch {
    throw new Problem("undecodable");
  }
}
