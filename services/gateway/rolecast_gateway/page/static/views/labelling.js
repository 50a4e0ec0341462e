// Label a sample under a name. The server sends no model's answer and nobody else's labels.

import { call, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { action, badge, field, form } from "../parts/controls.js";
import { editFrame, newFrame } from "../parts/frame_editor.js";
import { sampleScores } from "../parts/samples.js";
import { tiers } from "../parts/tiers.js";

const PROPBANK_GUIDE = [
  "Every lexical verb is a predicate, and so is copular “être” (be.01). Auxiliaries and modals are not: a modal is ARGM-MOD of its infinitive.",
  "In “faire confiance” or “avoir peur”, the noun is the predicate and the verb is its light verb.",
  "Choose the English roleset closest in meaning. Numbered roles mean what that roleset says.",
  "A span is the whole phrase, with its preposition and without outer punctuation.",
  "Negation is one ARGM-NEG, on “pas”, “jamais” or “plus”. In a relative clause, label the antecedent and not the pronoun.",
];
const HINDI_GUIDE = [
  "Every main verb is a predicate, and so is the copula. Auxiliaries are not, and a predicate has no roleset.",
  "In “use karna” or “yaad aana”, the verb is the predicate and the noun or adjective is its ARGM-PRX.",
  "What a copula says of its subject (ARG1) is ARG2-ATTR.",
  "A span is the whole phrase, with its postposition and without outer punctuation.",
];
const GUIDES = { fr: PROPBANK_GUIDE, en: PROPBANK_GUIDE, "hi-en": HINDI_GUIDE };
const SECOND_PRESS_MS = 600;

function askForName(root, address) {
  const name = html("input", { required: true, maxlength: 60, pattern: ".*\\S.*" });
  const start = () => (location.hash = address({ name: name.value.trim() }));
  root.append(
    form(
      { class: "card row" },
      start,
      field("Your name", name),
      html("button", { class: "primary" }, "Start labelling"),
    ),
  );
  name.focus();
}

export async function labellingView({ root, query }, job, number) {
  const address = (values) => `#/jobs/${job}/samples/${number}?${new URLSearchParams(values)}`;
  const name = query.get("name");
  root.append(html("a", { href: `#/jobs/${job}` }, "← Back to the job"), html("h1", {}, `Sample ${number}`));
  if (!name) return askForName(root, address);

  const path = `v1/jobs/${job}/samples`;
  const sample = (await get(path, { name })).find((each) => each.number === Number(number));
  if (!sample) throw new Error("This job has no such sample.");
  const done = new Set(Object.values(sample.labelled).flat());
  const open = [...Array(sample.size).keys()].filter((at) => !done.has(at));
  // The way leads only forward, to a last page, so a text that was skipped comes back only when it is asked for.
  const openAfter = (item) => open.find((at) => at > item) ?? sample.size;
  const item = query.has("item") ? Number(query.get("item")) : openAfter(-1);
  const link = (text, to) => html("a", { href: address({ name, item: to }), class: "repeatable" }, text);
  root.append(html("p", { role: "status" }, `${name} has labelled ${done.size} of ${sample.size}.`));
  if (item >= sample.size) {
    const ending = open.length
      ? link(`Go back to the ${open.length} that you skipped`, open[0])
      : [await sampleScores(job, number), link("Look over your labels", 0)];
    return root.append(html("section", { class: "card" }, ending));
  }

  let labels = await get(`${path}/${number}/items/${item}`, { name });
  const { text, lang } = labels;
  const next = labels.finished ? item + 1 : openAfter(item);
  const [shown, outcome] = [html("div", { class: "pickable" }), html("div")];
  const drawn = () => labels.sentences.map((sentence) => sentence.frames);

  async function store(sentences, finished) {
    const own = `${path}/${number}/items/${item}`;
    try {
      labels = await call("PUT", own, { name, sentences, finished, version: labels.version });
    } catch (problem) {
      if (problem.code !== "stale-version") throw problem;
      labels = await get(own, { name });
      throw new Error(
        "Not saved: these labels were changed in another tab. The text now shows those. Try again.",
      );
    } finally {
      draw();
    }
  }

  function change(at, changes) {
    const frames = Object.entries({ ...drawn()[at], ...changes }).filter(([, frame]) => frame);
    return store(drawn().with(at, Object.fromEntries(frames)), labels.finished);
  }

  function draw() {
    const lines = labels.sentences.map(({ words, frames: byPredicate }, at) => {
      const frames = Object.entries(byPredicate).map(([key, frame]) => ({
        ...frame,
        predicate: Number(key),
      }));
      const edit = (position) => {
        const frame = frames.find((each) => each.predicate === position) ?? newFrame(position);
        editFrame({ title: "Frame", words, lang, frames, frame, apply: (changes) => change(at, changes) });
      };
      return tiers(words, frames, lang, (position) => ({
        "data-key": `word-${at}-${position}`,
        onclick: () => edit(position),
      }));
    });
    redraw(shown, lines);
  }

  async function finishText() {
    await store(drawn(), true);
    location.hash = address({ name, item: next });
  }
  const finish = action("Finish this text", outcome, "Saving…", finishText, { class: "primary" });
  // A press that was meant for the text before must not finish this one unseen.
  finish.ariaDisabled = "true";
  setTimeout(() => (finish.ariaDisabled = null), SECOND_PRESS_MS);

  const title = [html("h3", {}, `Text ${item + 1}`), labels.finished && badge("✓ finished", "corrected")];
  const hint =
    "Pick each predicate below to give it its roles. A text with no predicate is finished as it stands.";
  const moves = [item > 0 && link("← Previous", item - 1), link("Skip →", next)];
  const guide = GUIDES[lang].map((rule) => html("li", {}, rule));
  draw();
  root.append(
    html(
      "section",
      { class: "card" },
      html("div", { class: "row caption" }, title),
      html("p", { class: "text", lang }, text),
      html("p", { class: "hint" }, hint),
      shown,
      outcome,
      html("div", { class: "row caption" }, moves, html("span", { class: "grow" }), finish),
    ),
    html("details", {}, html("summary", {}, "How to label"), html("ul", {}, guide)),
  );
}
