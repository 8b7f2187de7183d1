// The open texts, and the work of keeping their analyses in step with corrections and the model.

import { corrections } from "./corrections.js";
import { report, tell, withdraw } from "./messages.js";
import * as service from "./service.js";
import { tabStore } from "./storage.js";
import { say } from "./strings.js";
import { Text } from "./text.js";

// Small requests show progress, and let the service turn to other files and users between them.
const BATCH_CHARACTERS = 30_000;
const BATCH_TEXTS = 500;
const MAX_CHARACTERS = 5_000_000; // of all open texts together

/** The text box, a file or an example. `file` is a file's name, and `title` a phrase's key. */
export class Source {
  texts = [];
  isReading = false;
  isAnalyzing = false;
  progress = 0;
  controller = new AbortController();

  constructor({ file, title }) {
    this.file = file;
    this.title = title;
  }

  get name() {
    return this.file ?? say(this.title);
  }

  get size() {
    return this.texts.reduce((sum, { text }) => sum + text.length, 0);
  }
}

/** Tells of "sources" (their state), "texts" (their entities) and "settled" (joined names). */
class Workspace extends EventTarget {
  sources = [];
  served = null; // the service's model: its fingerprint and labels
  trained = tabStore.read("trained"); // this tab's own model
  showsFurther = tabStore.read("further") ?? false;
  wasOffline = false; // whether work was lost that must be done when the service is back
  pending = 0;
  latestLinking = 0;

  emit(type) {
    this.dispatchEvent(new Event(type));
  }

  get texts() {
    return this.sources.flatMap((source) => source.texts).filter((text) => text.entities);
  }

  /** The page counts as busy until all work that was started through here has ended. */
  async busy(work) {
    this.pending++;
    document.body.ariaBusy = true;
    try {
      return await work();
    } finally {
      document.body.ariaBusy = --this.pending > 0;
    }
  }

  restore() {
    for (const { texts, ...names } of tabStore.read("sources") ?? []) {
      const source = new Source(names);
      source.texts = texts.map((read) => new Text(read, source));
      this.sources.push(source);
    }
    return this.busy(async () => (await this.checkService()) || this.refresh());
  }

  save() {
    const stored = (source) => ({
      file: source.file,
      title: source.title,
      texts: source.texts.map((t) => t.read),
    });
    const sources = this.sources
      .filter((source) => source.texts.length)
      .sort((a, b) => a.size - b.size);
    // The largest are left out until the rest fit.
    const kept = new Set(sources);
    const write = () =>
      tabStore.write("sources", this.sources.filter((s) => kept.has(s)).map(stored));
    while (!write() && kept.size) kept.delete([...kept].at(-1));
    const tooLarge = sources.filter((source) => !kept.has(source));
    if (!tooLarge.length) withdraw("notKept");
    else tell("notKept", () => say("notKept", tooLarge.map((source) => source.name).join(", ")));
  }

  /** Notices a restart with another model. Gives whether the texts had to be analyzed again. */
  async checkService() {
    const [before, trained] = [this.served, this.trained];
    try {
      this.served = await service.status(trained?.id);
    } catch (error) {
      report("service", error);
      return false;
    }
    withdraw("offline");
    const isReplaced = before !== null && before.fingerprint !== this.served.fingerprint;
    const isLost = trained && trained === this.trained && !this.served.has_model;
    if (isReplaced) tell("modelChanged", () => say("modelChanged"));
    if (isLost) {
      tell("modelGone", () => say("modelGone"));
      this.setTrained(undefined);
    }
    const isOutdated = !before || isReplaced || isLost || this.wasOffline;
    this.wasOffline = false;
    if (isOutdated) await this.refresh();
    return isOutdated;
  }

  setTrained(trained) {
    tabStore.write("trained", (this.trained = trained));
  }

  showFurther(isShown) {
    tabStore.write("further", (this.showsFurther = isShown));
    return this.refresh();
  }

  /** Read a file or a blob of pasted text, and analyze it. Throws what reading throws. */
  open(names, blob, options = {}) {
    const earlier = names.file
      ? undefined
      : this.sources.find(({ title }) => title === names.title);
    const source = earlier ?? new Source(names);
    if (!earlier) this.sources.push(source);
    source.controller.abort();
    const { signal } = (source.controller = new AbortController());
    return this.busy(async () => {
      source.isReading = true;
      this.emit("sources");
      try {
        const [{ texts, notes }] = await Promise.all([
          service.read(blob, options, signal),
          this.checkService(),
        ]);
        signal.throwIfAborted();
        this.fill(source, texts);
        for (const { cause, detail } of notes) {
          tell(`${source.name} ${detail}`, () => say(cause, source.name, detail));
        }
      } catch (error) {
        if (!signal.aborted && !source.texts.length) this.close(source);
        throw error;
      } finally {
        if (source.controller.signal === signal) source.isReading = false;
        this.emit("sources");
      }
      await this.refresh();
      return source;
    });
  }

  fill(source, reads) {
    const texts = reads.map((read) => new Text(read, source));
    const isTwin = (other) =>
      other.file === source.file &&
      other.texts.length === texts.length &&
      other.texts.every(({ text }, index) => text === texts[index].text);
    this.sources = this.sources.filter(
      (other) => other === source || !source.file || !isTwin(other),
    );
    const others = this.sources.filter((other) => other !== source);
    const size = [...texts, ...others.flatMap((other) => other.texts)].reduce(
      (sum, t) => sum + t.text.length,
      0,
    );
    if (size > MAX_CHARACTERS) throw new service.Problem("full");
    corrections.followEdit(
      source.texts,
      texts,
      others.flatMap((other) => other.texts),
    );
    source.texts = texts;
    this.save();
  }

  close(source) {
    source.controller.abort();
    this.sources = this.sources.filter((other) => other !== source);
    this.save();
    this.emit("sources");
    this.emit("texts");
    return this.busy(() => this.link());
  }

  /** Analyze again each text whose corrections, labels or model have changed. */
  refresh() {
    return this.busy(async () => {
      this.emit("sources");
      await Promise.all(this.sources.map((source) => this.analyze(source)));
      await this.link();
    });
  }

  /** A source has one run at a time, which goes on until nothing in it is outdated. */
  async analyze(source) {
    if (source.isAnalyzing || !this.served) return;
    source.isAnalyzing = true;
    try {
      while (this.sources.includes(source) && (await this.analyzeBatch(source))) this.emit("texts");
    } catch (error) {
      this.wasOffline ||= error.key === "offline";
      if (error.key === "modelGone") setTimeout(() => this.checkService());
      else report(source.name, error, () => source.name);
    } finally {
      source.isAnalyzing = false;
      this.emit("sources");
    }
  }

  async analyzeBatch(source) {
    const known = this.trained?.labels ?? this.served.all_labels;
    const usual = new Set(this.served.labels);
    const labels = corrections.labels
      .filter((label) => known.includes(label) && !usual.has(label))
      .sort();
    const settings = { model: this.trained?.id, labels: this.showsFurther ? known : labels };
    const prefix = JSON.stringify([this.served.fingerprint, settings]);
    const signature = (text) => prefix + JSON.stringify(corrections.in(text));
    const outdated = source.texts.filter((text) => text.signature !== signature(text));
    if (!outdated.length) return false;
    source.progress = 1 - outdated.reduce((sum, { text }) => sum + text.length, 0) / source.size;
    this.emit("sources");
    let size = 0;
    const fits = ({ text }) => (size += text.length) - text.length < BATCH_CHARACTERS;
    const batch = outdated.slice(0, BATCH_TEXTS).filter(fits);
    const signatures = batch.map(signature);
    const texts = batch.map((text) => ({ text: text.text, corrections: corrections.in(text) }));
    const records = await service.inspect({ ...settings, texts }, source.controller.signal);
    batch.forEach((text, index) => {
      text.accept(records[index]);
      text.signature = signatures[index];
    });
    return true;
  }

  /** Give each entity the name under which it is counted across all the open texts. */
  async link() {
    const run = ++this.latestLinking;
    const entities = this.texts.flatMap((text) => text.entities);
    const groups = [...Map.groupBy(entities, ({ mention }) => JSON.stringify(mention)).values()];
    try {
      const mentions = groups.map((same) => [same[0].mention, same.length]);
      const links = mentions.length ? await service.link(mentions, corrections.apart) : [];
      if (run !== this.latestLinking) return;
      groups.forEach((same, index) => same.forEach((entity) => (entity.link = links[index])));
    } catch (error) {
      this.wasOffline ||= error.key === "offline";
      report("linking", error);
    }
    this.emit("settled");
  }
}

export const workspace = new Workspace();
