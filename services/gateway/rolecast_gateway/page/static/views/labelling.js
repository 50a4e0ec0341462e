// Label a sample under a name. The server sends no model's answer and nobody else's labels.

import { call, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { badge, button, field, form, reporting } from "../parts/controls.js";
import { editFrame, newFrame } from "../parts/frame_editor.js";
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

  const sample = (await get(`v1/jobs/${job}/samples`)).find((each) => each.number === Number(number));
  if (!sample) throw new Error("This job has no such sample.");
  const own = Object.entries(sample.labelled).find(([each]) => each.toLowerCase() === name.toLowerCase());
  const done = new Set(own?.[1]);
  const item = query.has("item")
    ? Number(query.get("item"))
    : [...Array(sample.size).keys()].find((at) => !done.has(at));
  const tally = html("p", { role: "status" }, `${name} has labelled ${done.size} of ${sample.size}.`);
  if (item === undefined) {
    const command = html("code", {}, `rolecast evaluate sample ${job}`);
    const again = html("a", { href: address({ name, item: 0 }) }, "Look over your labels");
    return root.append(
      html("section", { class: "card" }, tally, html("p", {}, "For the scores, run ", command), again),
    );
  }

  const path = `v1/jobs/${job}/samples/${number}/items/${item}`;
  const { text, lang, sentences, finished } = await get(path, { name });
  let drawn = sentences.map((sentence) => sentence.frames);
  const [shown, outcome] = [html("div", { class: "pickable" }), html("div")];

  async function change(at, changes) {
    const frames = Object.entries({ ...drawn[at], ...changes }).filter(([, frame]) => frame);
    const next = drawn.with(at, Object.fromEntries(frames));
    await call("PUT", path, { name, sentences: next, finished });
    drawn = next;
    draw();
  }

  function draw() {
    const lines = sentences.map(({ words }, at) => {
      const frames = Object.entries(drawn[at]).map(([predicate, frame]) => ({
        ...frame,
        predicate: Number(predicate),
      }));
      const open = (position) => {
        const frame = frames.find((each) => each.predicate === position) ?? newFrame(position);
        editFrame({ title: "Frame", words, lang, frame, apply: (changes) => change(at, changes) });
      };
      return tiers(words, frames, lang, (position) => ({
        "data-key": `word-${at}-${position}`,
        onclick: () => open(position),
      }));
    });
    redraw(shown, lines);
  }

  const finish = () =>
    reporting(outcome, "Saving…", async () => {
      await call("PUT", path, { name, sentences: drawn });
      const next = address(item + 1 < sample.size && finished ? { name, item: item + 1 } : { name });
      if (next === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
      else location.hash = next;
    });
  const move = (label, to) =>
    to >= 0 && to < sample.size && html("a", { href: address({ name, item: to }) }, label);

  draw();
  root.append(
    tally,
    html(
      "section",
      { class: "card" },
      html(
        "div",
        { class: "row caption" },
        html("h3", {}, `Text ${item + 1}`),
        finished && badge("✓ finished", "corrected"),
      ),
      html("p", { class: "text", lang }, text),
      html(
        "p",
        { class: "hint" },
        "Pick each predicate below to give it its roles. A text with no predicate is finished as it stands.",
      ),
      shown,
      outcome,
      html(
        "div",
        { class: "row caption" },
        move("← Previous", item - 1),
        move("Skip →", item + 1),
        html("span", { class: "grow" }),
        button("Finish this text", finish, { class: "primary" }),
      ),
    ),
    html(
      "details",
      {},
      html("summary", {}, "How to label"),
      html(
        "ul",
        {},
        GUIDES[lang].map((rule) => html("li", {}, rule)),
      ),
    ),
  );
}
