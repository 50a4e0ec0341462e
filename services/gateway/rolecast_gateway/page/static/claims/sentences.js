// The sentences behind a number, with their words marked, where a person can correct who is who.

import { html, redraw } from "../dom.js";
import { badge, button, counted, dialog, field, form, reporting, score } from "../parts/controls.js";
import { manner, narrowed } from "./manner.js";

const PAGE = 25;
const PARTS = { holder: "Holder", actor: "Actor", target: "Target" };
const CONTEXT = 200;

/** Offsets count code points. Where marks nest, the shortest shows. */
function marked({ text, sentence, marks }) {
  const letters = [...text];
  const [from, to] = [Math.max(0, sentence[0] - CONTEXT), Math.min(letters.length, sentence[1] + CONTEXT)];
  const cuts = [...new Set([from, to, ...sentence, ...marks.flatMap((mark) => [mark.start, mark.end])])]
    .filter((cut) => from <= cut && cut <= to)
    .sort((a, b) => a - b);
  const shortestFirst = marks.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  const pieces = cuts.slice(1).map((end, at) => {
    const [start, piece] = [cuts[at], letters.slice(cuts[at], end).join("")];
    const mark = shortestFirst.find((each) => each.start <= start && end <= each.end);
    if (mark) return html("mark", { class: mark.part, title: mark.part }, piece);
    return start < sentence[0] || start >= sentence[1] ? html("span", { class: "context" }, piece) : piece;
  });
  return html("p", { class: "said", dir: "auto" }, from > 0 && "…", pieces, to < letters.length && "…");
}

function correcting(claim, source, changed) {
  const outcome = html("div");
  const amend = (names) =>
    reporting(outcome, "Saving…", async () => {
      for (const [part, name] of names) {
        await source.amend({ position: claim.position, start: claim.start, part, found: claim.found[part], name });
      }
      await changed();
    });
  const save = ({ elements }) => {
    const typed = Object.keys(PARTS).map((part) => [part, elements[part].value.trim() || null]);
    amend(typed.filter(([part, name]) => name !== claim[part]));
  };
  const undo = () => amend(claim.corrected.map((part) => [part, claim.found[part]]));
  const inputs = Object.entries(PARTS).map(([name, text]) =>
    field(text, html("input", { name, value: claim[name], maxlength: 500 })),
  );
  const buttons = [html("button", { class: "primary" }, "Save"), claim.corrected.length > 0 && button("Undo", undo)];
  return html("details", {}, html("summary", {}, "Correct"), form({ class: "row" }, save, inputs, buttons), outcome);
}

export function showSentences(source, changed, title, filters, count) {
  const [list, outcome] = [html("ol", { class: "sentences" }), html("div")];
  const more = button("More", () => load(list.children.length));
  const total = html("span", {}, counted(count, "claim"));
  const refresh = async () => {
    redraw(total, counted((await source.overview(filters)).count, "claim"));
    await Promise.all([load(0), changed()]);
  };
  const entry = (claim) =>
    html(
      "li",
      {},
      marked(claim),
      html(
        "p",
        { class: "hint" },
        `${claim.holder ?? "No known holder"}: ${[claim.actor, claim.lemma, claim.target].filter(Boolean).join(" → ")} `,
        badge([manner(claim), claim.tense].filter(Boolean).join(", ")),
        claim.corrected.length > 0 && badge("corrected", "corrected"),
        ` confidence ${score(claim.confidence)} · `,
        source.link ? html("a", { href: source.link(claim), onclick: () => box.close() }, claim.id) : claim.id,
        claim.date && ` · ${claim.date.slice(0, 10)}`,
      ),
      source.amend && correcting(claim, source, refresh),
    );
  const load = (offset) =>
    reporting(outcome, "Loading…", async () => {
      more.hidden = true;
      const claims = await source.sentences(narrowed(filters, { offset, limit: PAGE + 1 }));
      if (!offset) redraw(list);
      list.append(...claims.slice(0, PAGE).map(entry));
      more.hidden = claims.length <= PAGE;
    });
  const key = ["holder", "actor", "act", "target"].map((part) => [" ", html("mark", { class: part }, part)]);
  const close = button("Close", () => box.close());
  const box = dialog(title, html("div", { class: "row" }, html("p", { class: "grow" }, total, key), close), list, outcome, more);
  box.classList.add("evidence");
  load(0);
}
