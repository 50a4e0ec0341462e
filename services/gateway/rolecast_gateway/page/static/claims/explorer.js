// Who says what about whom: the filters, the drawings and the table, on the page and in a saved report.
// A source has `overview`, `sentences` and `actors`. The page's also has `merge`, `amend` and `link`.

import { html, redraw } from "../dom.js";
import { button, count, counted, field, form, reporting, select, table } from "../parts/controls.js";
import { actors } from "./actors.js";
import { network, timeline } from "./drawings.js";
import { colour, manner, narrowed } from "./manner.js";
import { showSentences } from "./sentences.js";

const ROWS = 25;
const TYPED = { holder: "Holder", actor: "Actor", act: "Act", target: "Target", about: "Actor or target" };
const any = (values) => [["", "any"], ...values.map((value) => [value, value])];

function filterForm(filters, columns, refilter) {
  const input = (name, value = filters.get(name), more = {}) =>
    html("input", { name, value, "data-key": `filter-${name}`, ...more });
  const date = (name) => input(name, undefined, { pattern: "\\d{4}(-\\d\\d){0,2}", placeholder: "YYYY-MM-DD" });
  const choice = (name, values, chosen = filters.get(name)) => select(any(values), chosen, { name });
  const [column, ...value] = (filters.get("where") ?? "").split("=");
  function apply(element) {
    const { column, value, ...typed } = Object.fromEntries(new FormData(element));
    const given = Object.entries({ ...typed, where: column ? `${column}=${value}` : "" });
    refilter(new URLSearchParams(given.map(([name, each]) => [name, each.trim()]).filter(([, each]) => each)));
  }
  return form(
    { class: "card row filters", "aria-label": "Filters" },
    apply,
    Object.entries(TYPED).map(([name, text]) => field(text, input(name))),
    field("Status", choice("status", ["asserted", "wanted", "possible", "asked"])),
    field("Polarity", choice("polarity", ["positive", "negative"])),
    field("Since", date("since")),
    field("Until", date("until")),
    columns.length > 0 && [field("Column", choice("column", columns, column)), field("Value", input("value", value.join("=")))],
    html("label", {}, input("named", "true", { type: "checkbox", checked: filters.has("named") }), " Names only"),
    html("button", { class: "primary", "data-key": "apply" }, "Apply"),
    filters.size > 0 && button("Clear", () => refilter(new URLSearchParams())),
  );
}

function claimTable({ rows, row_count }, offset, filters, { open, refilter, turn }) {
  function cells(row) {
    const { holder, actor, roleset, lemma, target, status, polarity } = row;
    const only = (name, value, title) =>
      value && button(value, () => refilter(narrowed(filters, { [name]: value })), { class: "link", title });
    const title = `${holder ?? "No known holder"}: ${[actor, lemma, target].filter(Boolean).join(" → ")} (${manner(row)})`;
    const behind = narrowed(filters, { holder, actor, roleset, lemma, target, status, polarity });
    const number = (value) => button(count(value), () => open(title, behind, row.count), { class: "link number" });
    return [
      only("holder", holder),
      only("actor", actor),
      only("act", lemma, roleset),
      only("target", target),
      html("span", { class: "manner", "--manner": colour(row) }, manner(row)),
      number(row.count),
      number(row.texts),
      [...new Set([row.first_date, row.last_date].map((date) => date?.slice(0, 10)))].join(" to "),
    ];
  }
  const turning = (text, to) => button(text, () => turn(to), { disabled: to < 0 || to >= row_count, "data-key": text });
  return [
    table(["Holder", "Actor", "Act", "Target", "Manner", "Count", "Distinct texts", "Dates"], rows.map(cells)),
    row_count > ROWS && html("div", { class: "row" }, turning("Previous", offset - ROWS), turning("Next", offset + ROWS)),
  ];
}

/** The filters live in the address, so that a finding can be bookmarked. Gives the element and its filters. */
export function explorer(source, signal) {
  const [controls, outcome, summary, graph, bars, rows] = Array.from({ length: 6 }, () => html("div"));
  let filters = new URLSearchParams(location.hash.split("?").slice(1).join("?"));
  let [offset, asked, found, formFor] = [0, 0];
  const actions = {
    open: (...behind) => showSentences(source, load, ...behind),
    refilter(wanted) {
      [filters, offset] = [wanted, 0];
      history.pushState(null, "", `${location.hash.split("?")[0] || "#"}?${filters}`);
      load();
    },
    turn(to) {
      offset = to;
      load(false);
    },
  };
  const ties = select(Object.entries({ talk: "Who speaks of whom", acts: "Who acts on whom" }), "talk", {
    "aria-label": "Ties",
    onchange: () => drawNetwork(),
  });
  const drawNetwork = () => redraw(graph, network(found[ties.value], ties.value === "talk", filters, actions));

  const load = (redrawsAll = true) =>
    reporting(outcome, found ? "" : "Counting…", async () => {
      const turn = ++asked;
      if (!found) redraw(controls, filterForm(filters, [], actions.refilter));
      const answer = await source.overview(narrowed(filters, { offset, limit: ROWS }));
      if (turn !== asked || signal?.aborted) return;
      found = answer;
      if (formFor !== (formFor = filters)) redraw(controls, filterForm(filters, found.columns, actions.refilter));
      const total = counted(found.count, "claim");
      redraw(
        summary,
        html(
          "p",
          { role: "status" },
          button(total, () => actions.open("Every claim", filters, found.count), { class: "link" }),
          ` in ${counted(found.row_count, "row")}.`,
          found.uncounted > 0 && html("b", {}, ` ${counted(found.uncounted, "text")} still to count.`),
        ),
      );
      redraw(rows, claimTable(found, offset, filters, actions));
      if (found.uncounted > 0) setTimeout(() => turn === asked && !signal?.aborted && load(), 3000);
      if (!redrawsAll) return;
      if (!found[ties.value].length) ties.value = found.acts.length ? "acts" : "talk";
      drawNetwork();
      redraw(bars, timeline(found.timeline, filters, actions));
    });

  const card = (title, ...children) => html("section", { class: "card", "aria-label": title }, children);
  const element = html(
    "div",
    { class: "claims" },
    controls,
    outcome,
    summary,
    html(
      "div",
      { class: "drawings" },
      card("Network", html("div", { class: "row" }, html("h3", { class: "grow" }, "Network"), ties), graph),
      card("Timeline", html("h3", {}, "Timeline"), bars),
    ),
    card("Claims", rows),
    actors(source, load),
  );
  load();
  return { element, filters: () => filters };
}
