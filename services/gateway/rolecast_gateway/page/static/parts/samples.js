// Draws samples of a job, and lists those that there are.

import { call, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { counted, field, form, reporting } from "./controls.js";

function entry(job, sample) {
  const people = Object.entries(sample.labelled).map(
    ([name, items]) => ` · ${name}: ${items.length} labelled`,
  );
  const link = html(
    "a",
    { href: `#/jobs/${job.id}/samples/${sample.number}` },
    `Label sample ${sample.number}`,
  );
  return html("li", {}, link, ` · ${counted(sample.size, "text")}, seed ${sample.seed}`, people);
}

export function samples(job) {
  const [list, outcome] = [html("ul"), html("div")];
  const path = `v1/jobs/${job.id}/samples`;
  const size = html("input", { type: "number", min: 1, max: 2000, value: 50, required: true });
  const seed = html("input", { type: "number", min: 0, value: 1, required: true });
  const load = async () =>
    redraw(
      list,
      (await get(path)).map((sample) => entry(job, sample)),
    );
  const draw = () =>
    reporting(outcome, "Drawing…", async () => {
      await call("POST", path, { size: size.valueAsNumber, seed: seed.valueAsNumber });
      await load();
    });
  return html(
    "details",
    { class: "card samples", ontoggle: (event) => event.target.open && reporting(outcome, "Loading…", load) },
    html("summary", {}, "Check the labels on a random sample"),
    html(
      "p",
      {},
      "Each person labels the sample under a name, without seeing the model's answer. Its texts are never exported for training.",
    ),
    form(
      { class: "row" },
      draw,
      field("Texts", size),
      field("Seed", seed),
      html("button", {}, "Draw a sample"),
    ),
    outcome,
    list,
    html(
      "p",
      { class: "hint" },
      "For the model's score and the agreement between people, run ",
      html("code", {}, `rolecast evaluate sample ${job.id}`),
    ),
  );
}
