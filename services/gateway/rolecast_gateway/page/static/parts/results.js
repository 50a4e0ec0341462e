// Browses a job's results, least confident first, under its charts.

import { get } from "../api.js";
import { html, redraw } from "../dom.js";
import { DIVERGENCES, charts } from "./charts.js";
import {
  LANGUAGES,
  badge,
  button,
  count,
  counted,
  field,
  form,
  problemNote,
  score,
  select,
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
      html("a", { href: `#/jobs/${job.id}/documents/${found.position}` }, `Document ${found.id}`),
      found.confidence !== null && badge(`confidence ${score(found.confidence)}`),
      evokers.some((evoker) => evoker.source === "corrected") && badge("✓ corrected", "corrected"),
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
  const [figures, filters, list] = [html("div"), html("div"), html("div")];
  const heading = html("h2", {}, "Results");
  let counts = null;
  let drawn = null;

  async function search(changes) {
    for (const [name, value] of Object.entries({ offset: "", ...changes })) {
      if (value) query.set(name, value);
      else query.delete(name);
    }
    history.replaceState(null, "", `#/jobs/${job.id}?${query}`);
    drawFilters();
    await refresh();
    if (list.getBoundingClientRect().top < 0 || list.getBoundingClientRect().top > innerHeight)
      heading.scrollIntoView();
  }

  function drawFilters() {
    const common = (name) => ({
      "data-key": `filter-${name}`,
      onchange: (event) => search({ [name]: event.target.value.trim() }),
    });
    const typed = (text, name) => [
      field(
        text,
        html("input", {
          ...common(name),
          value: query.get(name),
          list: `${name}-values`,
          autocapitalize: "off",
          size: 14,
        }),
      ),
      html(
        "datalist",
        { id: `${name}-values` },
        counts?.[name].map((tally) => html("option", { value: tally.value })),
      ),
    ];
    const chosen = (text, name, values) =>
      field(
        text,
        select([["", "any"], ...values.map((value) => [value, value])], query.get(name) ?? "", common(name)),
      );
    const fillers = ["ARG0", "ARG1"].filter((role) => query.has(role));
    redraw(
      filters,
      form(
        { class: "row", role: "search" },
        () => {},
        LANGUAGES[job.lang].hasRolesets && typed("Roleset", "roleset"),
        typed("Lemma", "lemma"),
        job.method !== "direct" && chosen("Divergence", "divergence", DIVERGENCES),
        chosen("State", "state", ["failed", "corrected"]),
        counts?.failure.length > 0 &&
          chosen(
            "Failure",
            "failure",
            counts.failure.map((tally) => tally.value),
          ),
        fillers.map((role) => button(`${role} is ${query.get(role)} ✕`, () => search({ [role]: "" }))),
      ),
    );
  }

  function drawList(page) {
    const offset = Number(query.get("offset"));
    const turn = (text, to, disabled) =>
      button(text, () => search({ offset: to }), { disabled, "data-key": text });
    const range = `${count(offset + 1)}–${count(offset + page.results.length)} of ${count(page.total)}, least confident first`;
    redraw(
      list,
      html(
        "p",
        { class: "hint", role: "status" },
        page.results.length ? range : "No document matches.",
        page.indexing && " More results are being added.",
      ),
      html(
        "ol",
        { class: "results" },
        page.results.map((found) => result(job, found)),
      ),
      page.total > PAGE &&
        html(
          "div",
          { class: "row" },
          turn("Previous", Math.max(offset - PAGE, 0), !offset),
          turn("Next", offset + PAGE, offset + PAGE >= page.total),
        ),
    );
  }

  async function refresh() {
    const asked = String(query);
    lastShown.set(job.id, `#/jobs/${job.id}?${asked}`);
    try {
      const [page, tallies] = await Promise.all([
        get(`v1/jobs/${job.id}/documents`, query),
        get(`v1/jobs/${job.id}/counts`, { limit: SUGGESTIONS }),
      ]);
      const answer = JSON.stringify([asked, page, tallies]);
      if (asked === String(query) && answer !== drawn) {
        [drawn, counts] = [answer, tallies];
        redraw(
          figures,
          charts(counts, job, (kind, value) => search({ [kind]: value })),
        );
        // Drawing them again would wipe what the person is typing.
        if (!filters.contains(document.activeElement)) drawFilters();
        drawList(page);
      }
      return page.indexing;
    } catch (problem) {
      drawn = null;
      redraw(list, problemNote(problem));
      return problem.isOutage;
    }
  }

  drawFilters();
  return { element: html("div", {}, figures, heading, filters, list), refresh };
}
