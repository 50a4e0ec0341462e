// Draws samples of a job, and lists those that there are, with their scores.

import { call, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { counted, field, form, reporting, table } from "./controls.js";

export async function sampleScores(job, number) {
  const { model, model_by_person, agreement } = await get(`v1/jobs/${job}/samples/${number}/scores`);
  const percent = (figure) => figure.toFixed(1);
  const rows = [
    ["Model against everyone", model],
    ...Object.entries(model_by_person).map(([name, score]) => [`Model against ${name}`, score]),
    ...agreement.map(({ people, score }) => [`Agreement of ${people.join(" and ")}`, score]),
  ];
  const cells = ([name, { f1, interval, precision, recall, documents }]) => [
    name,
    percent(f1),
    interval?.map(percent).join(" to ") ?? "none",
    percent(precision),
    percent(recall),
    documents,
  ];
  return model && table(["Scores", "F1", "95% interval", "Precision", "Recall", "Texts"], rows.map(cells));
}

async function entry(job, { number, size, seed, labelled }) {
  const people = Object.entries(labelled);
  return html(
    "li",
    {},
    html("a", { href: `#/jobs/${job.id}/samples/${number}` }, `Label sample ${number}`),
    ` · ${counted(size, "text")}, seed ${seed}`,
    people.map(([name, items]) => ` · ${name}: ${items.length} labelled`),
    // Until somebody has finished, a score would tell that person what the model said of a text.
    people.some(([, items]) => items.length === size) && (await sampleScores(job.id, number)),
  );
}

export function samples(job) {
  const [list, outcome] = [html("ul"), html("div")];
  const path = `v1/jobs/${job.id}/samples`;
  const size = html("input", { type: "number", min: 1, max: 2000, value: 50, required: true });
  const seed = html("input", { type: "number", min: 0, value: 1, required: true });
  const load = async () => redraw(list, await Promise.all((await get(path)).map((each) => entry(job, each))));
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
      "Each person labels the sample under a name, without seeing the model's answer. ",
      "Its scores appear here once somebody has finished it. Its texts are never exported for training.",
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
  );
}
