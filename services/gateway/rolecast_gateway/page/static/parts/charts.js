// Bar charts of a job's counts. Each bar filters the results, and counts the documents that it would leave.

import { html } from "../dom.js";
import { LANGUAGES, count } from "./controls.js";

const BARS = 8;
export const DIVERGENCES = ["categorial", "light-verb", "structural"];
export const hasDivergences = ({ method }) => ["projection", "fcfa"].includes(method);

function chart(title, kind, tallies, choose) {
  const most = Math.max(1, ...tallies.map((tally) => tally.documents));
  const bar = (tally) =>
    html(
      "button",
      {
        type: "button",
        "--share": tally.documents / most,
        "data-key": `bar-${kind}-${tally.value}`,
        onclick: () => choose(kind, tally.value),
      },
      html("span", { title: tally.value }, tally.value),
      " ",
      html("b", {}, count(tally.documents)),
    );
  return html(
    "section",
    { class: "card chart", "aria-label": title },
    html("h3", {}, title),
    tallies.length
      ? html(
          "ol",
          {},
          tallies.slice(0, BARS).map((tally) => html("li", {}, bar(tally))),
        )
      : html("p", { class: "hint" }, "None."),
  );
}

export function charts(counts, job, choose) {
  const predicates = LANGUAGES[job.lang].hasRolesets ? "roleset" : "lemma";
  const divergences = DIVERGENCES.map(
    (value) => counts.divergence.find((each) => each.value === value) ?? { value, documents: 0 },
  );
  return html(
    "div",
    { class: "charts" },
    chart("Commonest predicates", predicates, counts[predicates], choose),
    chart("Most often the actor", "actor", counts.actor, choose),
    chart("Most often the target", "target", counts.target, choose),
    hasDivergences(job) && chart("Divergences", "divergence", divergences, choose),
  );
}
