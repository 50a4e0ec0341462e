// Reviews one text: each edit is projected again at once, and stored when the person saves it.

import { call } from "../api.js";
import { html, redraw } from "../dom.js";
import { persistently } from "../readiness.js";
import { badge, busyNote, button, problemNote, reporting } from "./controls.js";
import { sentenceCard } from "./sentence_card.js";
import { hideTip } from "./tip.js";

const HOVER = "Hover over a word, or focus it, to see why.";
const LINKS = " Weaker links are fainter, and dashed ones were skipped.";

/** By text, the edits after each unsaved change. They outlive a visit to another view. */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

export async function showReview(root, subject, signal) {
  const name = JSON.stringify(subject);
  const states = new Map();
  const stateOf = (key) => states.get(key) ?? states.set(key, {}).get(key);
  const [content, bar, outcome] = [html("div"), html("div", { class: "row" }), html("div")];
  let review;
  let queue = Promise.resolve();

  /** Requests go one at a time, so that each edit builds on the one before. */
  function send(path, changesOf) {
    const sent = queue.then(async () => {
      const changes = changesOf(unsaved.get(name) ?? []);
      review = await call("POST", path, { subject, edits: changes.at(-1) ?? null });
      if (changes.length && path === "v1/review") unsaved.set(name, changes);
      else unsaved.delete(name);
      draw();
    });
    queue = sent.catch(() => {});
    return sent;
  }

  const edit = (at, change) =>
    send("v1/review", (changes) => {
      const edits = structuredClone(review.edits);
      change((edits[at] ??= {}), review.account.sentences[at]);
      return [...changes, edits];
    });

  function drawBar() {
    const action = (text, doing, path, changesOf, properties) =>
      button(text, () => reporting(outcome, doing, () => send(path, changesOf)), {
        "data-key": text,
        ...properties,
      });
    const isCorrected = Object.keys(review.saved ?? {}).length > 0;
    const status = unsaved.has(name)
      ? "● Unsaved changes"
      : isCorrected
        ? "✓ Correction saved"
        : "The model's answer";
    bar.parentNode.classList.toggle("pinned", unsaved.has(name) || review.saved !== null);
    redraw(
      bar,
      html("b", { class: "grow", role: "status" }, status),
      unsaved.has(name)
        ? [
            action("Undo change", "Undoing…", "v1/review", (changes) => changes.slice(0, -1)),
            action("Save correction", "Saving…", "v1/corrections", (changes) => changes, {
              class: "primary",
            }),
          ]
        : review.saved && action("Undo saved correction", "Undoing…", "v1/corrections/undo", () => []),
    );
  }

  function draw() {
    const { document: labelled, sentences, departures } = review.account;
    const cards = sentences.map((sentence, at) =>
      sentenceCard({
        sentence,
        lang: labelled.lang,
        key: `sentence-${at}`,
        edit: (change) => edit(at, change),
        tryEdit: (change) => reporting(outcome, "Projecting again…", () => edit(at, change)),
        stateOf,
      }),
    );
    const models = Object.entries(labelled.models).map(([kind, model]) => ` · ${kind}: ${model}`);
    const legend = HOVER + (labelled.method === "direct" ? "" : LINKS);
    const run = [`Document ${labelled.id}`, labelled.method, ...departures].join(" · ");
    hideTip();
    redraw(
      content,
      review.notice && html("p", { class: "notice" }, review.notice),
      labelled.flags.length > 0 &&
        html(
          "p",
          { class: "row" },
          labelled.flags.map((flag) => badge(flag)),
        ),
      labelled.error && [
        html("p", { class: "card text" }, labelled.text),
        problemNote(new Error(labelled.error.detail)),
      ],
      cards.map(([card, panels], at) => [card, at === 0 && html("p", { class: "hint" }, legend), panels]),
      html("p", { class: "hint" }, run, models),
    );
    drawBar();
  }

  const reviewing = [content, html("div", { class: "savebar" }, outcome, bar)];
  redraw(root, busyNote("Labelling…"));
  try {
    const waiting = (problem) =>
      redraw(root, busyNote(`${problem.message} This text goes through as soon as it can.`));
    await persistently(() => send("v1/review", (changes) => changes), signal, waiting);
    redraw(root, reviewing);
  } catch (problem) {
    redraw(root, problemNote(problem));
  }
}
