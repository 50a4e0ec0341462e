// Bar charts of a job's counts. Each bar filters the results.

import { html } from "../dom.js";
import { LANGUAGES, count } from "./controls.js";

const BARS = 8;
export const DIVERGENCES = ["categorial", "light-verb", "structural"];

function chart(title, kind, tallies, choose) {
  const most = Math.max(1, ...tallies.map((tally) => tally.count));
  const bar = (tally) =>
    html(
      "button",
      {
        type: "button",
        "--share": tally.count / most,
        "data-key": `bar-${kind}-${tally.value}`,
        onclick: () => choose(kind, tally.value),
      },
      html("span", { title: tally.value }, tally.value),
      " ",
      html("b", {}, count(tally.count)),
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
      : html("p", { class: "hint" }, "None so far."),
  );
}

export function charts(counts, { lang, method }, choose) {
  const predicates = LANGUAGES[lang].hasRolesets ? "roleset" : "lemma";
  const divergences = DIVERGENCES.map(
    (value) => counts.divergence.find((each) => each.value === value) ?? { value, count: 0 },
  );
  return html(
    "div",
    { class: "charts" },
    chart("Commonest predicates", predicates, counts[predicates], choose),
    chart("Most often ARG0", "ARG0", counts.ARG0, choose),
    chart("Most often ARG1", "ARG1", counts.ARG1, choose),
    method !== "direct" && chart("Divergences", "divergence", divergences, choose),
  );
}
