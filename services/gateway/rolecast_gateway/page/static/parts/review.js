// Reviews one text: each edit is projected again at once, and stored when the person saves it.

import { call } from "../api.js";
import { html, redraw } from "../dom.js";
import { persistently } from "../readiness.js";
import { action, badge, busyNote, problemNote, reporting } from "./controls.js";
import { sentenceCard } from "./sentence_card.js";
import { drawingOf, tiers } from "./tiers.js";
import { hideTip } from "./tip.js";

const HOVER = "Hover over a word, or focus it, to see why.";
const LINKS = " Weaker links are fainter, and dashed ones were skipped.";
const UNEDITED = { english: null, links: null, english_frames: {}, frames: {} };

/**
 * By text, a person's work, which outlives a visit to another view: the saved review that it is based on,
 * the edits after each change, and by sentence the translations that are typed and not yet projected.
 */
const works = new Map();
const isUnsaved = (work) => work.changes.length > 0 || work.typed.size > 0;
addEventListener("beforeunload", (event) => [...works.values()].some(isUnsaved) && event.preventDefault());

/** My edits over theirs: whatever I left as it was in `base` is now as they have it. */
function merged(base, mine, theirs) {
  const pick = (then, my, their) => (JSON.stringify(my) === JSON.stringify(then) ? their : my);
  const byKey = (sides, merge) =>
    Object.fromEntries(
      Object.keys(Object.assign({}, ...sides)).map((key) => [key, merge(...sides.map((side) => side[key]))]),
    );
  return byKey([base, mine, theirs], (...edits) => {
    const sides = edits.map((edit) => edit ?? UNEDITED);
    // Links and English frames name the words of one translation, so the three stay together.
    const inputs = pick(...sides.map((side) => ({ ...side, frames: null })));
    const drawings = sides.map((side) => side.frames);
    return { ...inputs, frames: byKey(drawings, pick) };
  });
}

export async function showReview(root, subject, signal) {
  const name = JSON.stringify(subject);
  if (!works.has(name)) works.set(name, { base: null, changes: [], typed: new Map() });
  const work = works.get(name);
  const states = new Map();
  const stateOf = (key) => states.get(key) ?? states.set(key, {}).get(key);
  const [content, conflict, outcome] = [html("div"), html("div"), html("div")];
  const status = html("b", { class: "grow", role: "status" });
  let review;
  let queue = Promise.resolve();

  /** Steps go one at a time, so that each edit builds on the one before. */
  function queued(step) {
    const done = queue.then(step).finally(() => review && draw());
    queue = done.catch(() => {});
    return done;
  }

  async function show(changes) {
    review = await call("POST", "v1/review", { subject, edits: changes.at(-1) });
    work.changes = changes;
    if (!changes.length) work.base = review;
  }

  function edit(at, change) {
    const edits = structuredClone(review.edits);
    change((edits[at] ??= {}), review.account.sentences[at]);
    return show([...work.changes, edits]);
  }

  async function retranslate(at) {
    const typed = work.typed.get(at);
    if (typed === undefined) return;
    // The links and the English frames name words of the old translation, so they go with it.
    const english = { english: typed.trim() || null, links: null, english_frames: {} };
    await edit(at, (each) => Object.assign(each, english));
    if (work.typed.get(at) === typed) work.typed.delete(at);
  }

  async function store(path) {
    try {
      review = await call("POST", path, { subject, edits: review.edits, version: work.base.version });
      Object.assign(work, { base: review, changes: [] });
      redraw(conflict);
    } catch (problem) {
      if (problem.code !== "stale-version") throw problem;
      if (isUnsaved(work)) return showNewer(await call("POST", "v1/review", { subject }));
      await show([]);
      throw new Error("Nothing was undone: this text was changed elsewhere. This is its newer version.");
    }
  }

  function showNewer(newer) {
    const choice = (text, changesOf) =>
      step(text, "Working…", async () => {
        await show(changesOf());
        work.base = newer;
        save.focus();
        redraw(conflict);
      });
    const { sentences, document: labelled } = newer.account;
    const differs = (_, at) => JSON.stringify(newer.edits[at]) !== JSON.stringify(work.base.edits[at]);
    const shown = sentences.filter(differs).map(({ words, predicates, translation }) => {
      const frames = predicates.flatMap((each) => (each.frame ? [drawingOf(each.frame)] : []));
      return [tiers(words, frames, labelled.lang), html("p", { class: "hint" }, translation?.text)];
    });
    redraw(
      conflict,
      html(
        "section",
        { class: "newer", "aria-label": "The newer version" },
        problemNote(
          new Error("Not saved: this text was changed elsewhere since you opened it. It now reads:"),
        ),
        shown,
        html(
          "div",
          { class: "row" },
          choice("Put my changes on top", () => [merged(work.base.edits, review.edits, newer.edits)]),
          choice("Drop my changes", () => []),
        ),
      ),
    );
  }

  const step = (text, doing, run, properties) => action(text, outcome, doing, () => queued(run), properties);
  const undoSaved = step("Undo saved correction", "Undoing…", () => store("v1/corrections/undo"));
  const undoChange = () => (work.typed.size ? work.typed.clear() : show(work.changes.slice(0, -1)));
  const undo = step("Undo change", "Undoing…", undoChange, { class: "repeatable" });
  async function saveAll() {
    for (const at of [...work.typed.keys()]) await retranslate(at);
    if (work.changes.length) await store("v1/corrections");
  }
  const save = step("Save correction", "Saving…", saveAll, { class: "primary" });
  // Each button keeps its place, so that a second press never lands on another.
  const row = html("div", { class: "row" }, status, undoSaved, undo, save);
  const bar = html("div", { class: "savebar" }, conflict, outcome, row);

  function drawBar() {
    const [unsaved, { saved }] = [isUnsaved(work), work.base];
    const stored = Object.keys(saved ?? {}).length ? "✓ Correction saved" : "The model's answer";
    status.textContent = unsaved ? "● Unsaved changes" : stored;
    save.ariaDisabled = undo.ariaDisabled = String(!unsaved);
    undoSaved.ariaDisabled = String(unsaved || !saved);
    bar.classList.toggle("pinned", unsaved || saved !== null);
    if (!unsaved) redraw(conflict);
  }

  function draw() {
    const { document: labelled, sentences, departures } = review.account;
    const projecting = (run) => reporting(outcome, "Projecting again…", () => queued(run));
    const cards = sentences.map((sentence, at) =>
      sentenceCard({
        sentence,
        lang: labelled.lang,
        key: `sentence-${at}`,
        edit: (change) => queued(() => edit(at, change)),
        tryEdit: (change) => projecting(() => edit(at, change)),
        english: {
          typed: work.typed.get(at),
          project: () => projecting(() => retranslate(at)),
          type(text) {
            if (text.trim() === sentence.translation.text) work.typed.delete(at);
            else work.typed.set(at, text);
            drawBar();
          },
        },
        stateOf,
      }),
    );
    const models = Object.entries(labelled.models).map(([kind, model]) => ` · ${kind}: ${model}`);
    const legend = HOVER + (sentences.some((each) => each.translation) ? LINKS : "");
    const run = [`Document ${labelled.id}`, labelled.method, ...departures].join(" · ");
    const flags = labelled.flags.map((flag) => badge(flag));
    hideTip();
    redraw(
      content,
      review.notice && html("p", { class: "notice" }, review.notice),
      flags.length > 0 && html("p", { class: "row" }, flags),
      labelled.error && [
        html("p", { class: "card text" }, labelled.text),
        problemNote(new Error(labelled.error.detail)),
      ],
      cards.map(([card, panels], at) => [card, at === 0 && html("p", { class: "hint" }, legend), panels]),
      html("p", { class: "hint" }, run, models),
    );
    drawBar();
  }

  redraw(root, busyNote("Labelling…"));
  try {
    const waiting = (problem) =>
      redraw(root, busyNote(`${problem.message} This text goes through as soon as it can.`));
    await persistently(() => queued(() => show(work.changes)), signal, waiting);
    redraw(root, content, bar);
  } catch (problem) {
    redraw(root, problemNote(problem));
  }
}
