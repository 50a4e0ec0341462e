// Which spellings became one actor and why, with the means to merge and split them.

import { html, redraw } from "../dom.js";
import { button, count, field, form, reporting, table } from "../parts/controls.js";

export function actors(source, changed) {
  const [list, outcome] = [html("div"), html("div")];
  const search = html("input", { type: "search", oninput: () => reporting(outcome, "", load) });
  const merge = (name, actor) =>
    reporting(outcome, "Saving…", async () => {
      await source.merge({ name, actor });
      await Promise.all([load(), changed()]);
    });
  function spelling(actor, { name, reason, mentions }) {
    const offer = (verb, to) => button(verb, () => merge(name, to), { class: "link", "aria-label": `${verb} ${name}` });
    const isGuess = ["surname", "handle"].includes(reason);
    const decision = reason.endsWith("by hand") ? offer("Undo", null) : isGuess && offer("Split", name);
    const why = name === actor.name && reason === "spelling" ? "" : `${reason}, `;
    return html("li", {}, name, html("span", { class: "hint" }, ` ${why}${count(mentions)} `), source.merge && decision);
  }
  async function load() {
    const typed = search.value;
    const found = await source.actors(typed);
    if (typed !== search.value) return;
    const row = (actor) => [actor.name, count(actor.mentions), html("ul", {}, actor.spellings.map((each) => spelling(actor, each)))];
    redraw(list, table(["Actor", "Mentions", "Spellings"], found.map(row)));
  }
  const input = (name) => html("input", { name, required: true, maxlength: 500, pattern: ".*\\S.*" });
  const merging = form(
    { class: "row" },
    ({ elements }) => merge(elements.one.value.trim(), elements.other.value.trim()),
    field("Merge this name", input("one")),
    field("Into this actor", input("other")),
    html("button", {}, "Merge"),
  );
  return html(
    "details",
    { class: "card actors", ontoggle: (event) => event.target.open && reporting(outcome, "Loading…", load) },
    html("summary", {}, "Actors and their spellings"),
    html("div", { class: "row" }, field("Find an actor", search), source.merge && merging),
    outcome,
    list,
  );
}
