// Browses a job's results, least confident first, under its charts.

import { get } from "../api.js";
import { html, redraw } from "../dom.js";
import { DIVERGENCES, charts, hasDivergences } from "./charts.js";
import {
  LANGUAGES,
  badge,
  button,
  count,
  counted,
  field,
  form,
  reporting,
  score,
  select,
  whenChanged,
} from "./controls.js";
import { drawingOf, tiers } from "./tiers.js";

const PAGE = 20;
const SUGGESTIONS = 200;

/** By job, the address of the list as it was last shown, for the way back from a document. */
export const lastShown = new Map();

function result(job, found) {
  const evokers = found.sentences.flatMap((sentence) => sentence.frames.map((frame) => frame.evoker));
  const divergences = new Set(evokers.flatMap((evoker) => evoker.divergences));
  return html(
    "li",
    { class: "card" },
    html(
      "div",
      { class: "row caption" },
      html(
        "a",
        { href: `#/jobs/${job.id}/documents/${found.position}`, "data-key": `found-${found.position}` },
        `Document ${found.id}`,
      ),
      found.confidence !== null && badge(`confidence ${score(found.confidence)}`),
      found.corrected && badge("✓ corrected", "corrected"),
      [...divergences].map((name) => badge(`◆ ${name}`, "divergence")),
      found.flags.map((flag) => badge(flag)),
    ),
    found.error && [
      html("p", { class: "text" }, found.opening),
      html("p", { class: "problem" }, `${found.error.code}: ${found.error.detail}`),
    ],
    found.sentences.map((sentence) => tiers(sentence.words, sentence.frames.map(drawingOf), job.lang)),
    found.omitted > 0 && html("p", { class: "hint" }, `And ${counted(found.omitted, "more sentence")}.`),
  );
}

/** `refresh` fetches the page again, and resolves to whether more is still being indexed. */
export function results(job, query) {
  const [figures, fillers, outcome, list] = [
    html("div"),
    html("div", { class: "row" }),
    html("div"),
    html("div"),
  ];
  const heading = html("h2", {}, "Results");
  const suggestions = { roleset: html("datalist"), lemma: html("datalist") };

  // The controls are made once, so that a refresh cannot wipe what the person is typing.
  const named = (name) => ({ name, onchange: (event) => search({ [name]: event.target.value.trim() }) });
  const options = (values) => [["", "any"], ...values.map((value) => [value, value])];
  const chosen = (text, name, values) => field(text, select(options(values), query.get(name), named(name)));
  const typed = (text, name) => {
    suggestions[name].id = `${name}-values`;
    const properties = { value: query.get(name), list: `${name}-values`, autocapitalize: "off", size: 14 };
    return [field(text, html("input", { ...named(name), ...properties })), suggestions[name]];
  };
  const failure = chosen("Failure", "failure", []);
  const filters = form(
    { class: "row", role: "search" },
    () => {},
    LANGUAGES[job.lang].hasRolesets && typed("Roleset", "roleset"),
    typed("Lemma", "lemma"),
    hasDivergences(job) && chosen("Divergence", "divergence", DIVERGENCES),
    chosen("State", "state", ["failed", "corrected"]),
    failure,
    fillers,
  );

  async function search(changes) {
    for (const [name, value] of Object.entries({ offset: "", ...changes })) {
      if (value) query.set(name, value);
      else query.delete(name);
      if (filters.elements[name]) filters.elements[name].value = value;
    }
    history.replaceState(null, "", `#/jobs/${job.id}?${query}`);
    await reporting(outcome, "", refresh);
    const { top } = list.getBoundingClientRect();
    if (top < 0 || top > innerHeight) heading.scrollIntoView();
  }

  const drawCounts = whenChanged((counts) => {
    const caption = "Each bar counts the documents that have it and that pass the other filters.";
    const choose = (kind, value) => search({ [kind]: value });
    redraw(figures, charts(counts, job, choose), html("p", { class: "hint" }, caption));
    for (const [name, place] of Object.entries(suggestions)) {
      redraw(
        place,
        counts[name].map(({ value }) => html("option", { value })),
      );
    }
  });
  const drawFailures = whenChanged((codes) => {
    redraw(filters.elements.failure, [...select(options(codes)).options]);
    filters.elements.failure.value = query.get("failure") ?? "";
    failure.hidden = !codes.length;
  });
  const drawFillers = whenChanged((pairs) => {
    const lift = (role) => () => {
      filters.elements.state.focus();
      search({ [role]: "" });
    };
    redraw(
      fillers,
      pairs.map(([role, value]) => button(`${role} is ${value} ✕`, lift(role))),
    );
  });

  const drawList = whenChanged((page) => {
    const offset = Number(query.get("offset"));
    const turn = (text, to, disabled) =>
      button(text, () => search({ offset: to }), {
        disabled,
        class: "repeatable",
        "data-key": `turn-${text}`,
      });
    const range = `${count(offset + 1)}–${count(offset + page.results.length)} of ${count(page.total)}, least confident first`;
    const state = [
      page.results.length ? range : "No document matches.",
      page.indexing && " More results are being added.",
    ];
    redraw(
      list,
      html("p", { class: "hint", role: "status" }, state),
      html(
        "ol",
        { class: "results" },
        page.results.map((found) => result(job, found)),
      ),
      (page.total > PAGE || offset > 0) &&
        html(
          "div",
          { class: "row" },
          turn("Previous", Math.max(offset - PAGE, 0), !offset),
          turn("Next", offset + PAGE, offset + PAGE >= page.total),
        ),
    );
  });

  let drawn;
  async function refresh() {
    const asked = String(query);
    lastShown.set(job.id, `#/jobs/${job.id}?${asked}`);
    const page = await get(`v1/jobs/${job.id}/documents`, query);
    // Counting under a filter is slow in a large job, so it waits for a sign of change.
    const sign = JSON.stringify([asked, page]);
    if (sign === drawn) return page.indexing;
    const counts = await get(`v1/jobs/${job.id}/counts`, [...query, ["limit", SUGGESTIONS]]);
    if (asked !== String(query)) return true;
    drawn = sign;
    drawCounts(counts);
    drawFailures([...new Set([...counts.failure.map(({ value }) => value), ...query.getAll("failure")])]);
    drawFillers([...query].filter(([name]) => /^(actor|target|ARG)/.test(name)));
    drawList(page);
    return page.indexing;
  }

  failure.hidden = true;
  return { element: html("div", {}, figures, heading, filters, outcome, list), refresh };
}
