// A dialog in which a person draws one frame: its predicate, roleset, roles and spans.

import { get } from "../api.js";
import { focusOn, html, redraw } from "../dom.js";
import { LANGUAGES, button, dialog, field, form, problemNote, reporting, select } from "./controls.js";
import { tiers } from "./tiers.js";
import { hideTip, labelled } from "./tip.js";

export const newFrame = (predicate) => ({ predicate, light_verb: null, roleset: null, arguments: [] });

/**
 * `frames` are all that the sentence has. `apply` gets the change as frames by predicate, with null for one
 * that goes. If it rejects, the dialog stays open and shows why.
 */
export function editFrame({ title, words, lang, frames, frame: original, apply }) {
  const frame = structuredClone(original);
  const [isNew, { hasRolesets }] = [original.roleset === null, LANGUAGES[lang]];
  const opener = document.activeElement?.dataset.key;
  const positions = words.map((word, at) => [at, `${at + 1}. ${word.form}`]);
  const [preview, choices, roles, outcome] = [
    html("div", { class: "preview pickable" }),
    html("div", { class: "grow" }),
    html("div"),
    html("div"),
  ];
  let [found, modifiers, active, anchor] = [[], {}, null, null];

  const chosen = () => found.find((each) => each.id === frame.roleset);
  const meanings = () => ({ ...chosen()?.roles, ...modifiers });
  const changing = (change) => (event) => {
    change(event.target.value);
    draw();
  };

  /** The first word picked starts the active role's span, and the second ends it. */
  function pickWord(at) {
    if (active) {
      Object.assign(active, { start: Math.min(anchor ?? at, at), end: Math.max(anchor ?? at, at) + 1 });
      anchor = anchor === null ? at : null;
    }
    draw();
  }

  function addRole() {
    const isFree = (at) =>
      at !== frame.predicate && !frame.arguments.some((span) => span.start <= at && at < span.end);
    const start = [...words.keys()].find(isFree) ?? 0;
    const role = Object.keys(meanings()).find((name) => !frame.arguments.some((span) => span.role === name));
    frame.arguments.push({ role: role ?? "ARGM-ADV", start, end: start + 1 });
    [active, anchor] = [frame.arguments.at(-1), null];
    draw();
    focusOn(`editor-role-${frame.arguments.length - 1}`);
  }

  function roleRow(span, index) {
    const numbered = Object.keys(chosen()?.roles ?? {});
    const pieces = ["C-", "R-"].flatMap((prefix) => numbered.map((role) => prefix + role));
    const names = [...new Set([...Object.keys(meanings()), ...pieces, span.role])];
    const control = (name, options, value, change) =>
      select(options, value, { "data-key": `editor-${name}-${index}`, onchange: changing(change) });
    const remove = () => {
      frame.arguments.splice(index, 1);
      active = null;
      draw();
      focusOn("editor-add");
    };
    const activate = () => {
      [active, anchor] = [active === span ? null : span, null];
      draw();
    };
    return html(
      "fieldset",
      { class: "row role-row", "aria-label": `Role ${index + 1}` },
      field(
        "Role",
        control(
          "role",
          names.map((name) => [name, labelled(name, meanings())]),
          span.role,
          (role) => (span.role = role),
        ),
      ),
      field(
        "From",
        control("from", positions, span.start, (at) =>
          Object.assign(span, { start: +at, end: Math.max(span.end, +at + 1) }),
        ),
      ),
      field(
        "To",
        control("to", positions, span.end - 1, (at) =>
          Object.assign(span, { start: Math.min(span.start, +at), end: +at + 1 }),
        ),
      ),
      button("Pick in text", activate, {
        "data-key": `editor-pick-${index}`,
        "aria-pressed": String(active === span),
      }),
      button("Remove", remove, { "data-key": `editor-remove-${index}` }),
    );
  }

  function draw() {
    const hint = active && `Pick the ${anchor === null ? "first" : "last"} word of ${active.role}:`;
    redraw(
      preview,
      html("p", { class: "hint prompt", role: "status" }, hint),
      tiers(words, [frame], lang, (at) => ({ "data-key": `editor-word-${at}`, onclick: () => pickWord(at) })),
    );
    const options = found.map((each) => [each.id, `${each.id}: ${each.meaning}`]);
    const none = search.value.trim() ? "None found: try an English verb" : "Type an English verb first";
    const properties = {
      required: true,
      "data-key": "editor-roleset",
      onchange: changing((id) => (frame.roleset = id)),
    };
    redraw(
      choices,
      field("Roleset", select(options.length ? options : [["", none]], frame.roleset, properties)),
    );
    redraw(roles, frame.arguments.map(roleRow));
  }

  async function lookUp() {
    const asked = search.value;
    try {
      const answer = await get("v1/rolesets", { q: asked, lang });
      if (asked !== search.value) return;
      [found, modifiers] = [asked.trim() ? answer.rolesets : [], answer.modifiers];
      frame.roleset = (chosen() ?? found[0])?.id ?? "";
      draw();
    } catch (problem) {
      redraw(outcome, problemNote(problem));
    }
  }

  const finish = (change) =>
    reporting(outcome, "Applying…", async () => {
      await apply({ ...(!isNew && { [original.predicate]: null }), ...change });
      box.close();
      focusOn(opener);
    });
  const submit = () => {
    const { predicate, ...drawing } = frame;
    const isOwn = !isNew && predicate === original.predicate;
    if (isOwn || !frames.some((each) => each.predicate === predicate))
      return finish({ [predicate]: drawing });
    const cause = `“${words[predicate].form}” already has a frame. Edit that one, or pick another word.`;
    redraw(outcome, problemNote(new Error(cause)));
  };

  const search = html("input", {
    value: frame.roleset?.replace(/\.[^.]*$/, ""),
    maxlength: 100,
    autocapitalize: "off",
    autofocus: true,
    oninput: lookUp,
  });
  const lightVerb = changing((at) => (frame.light_verb = at === "" ? null : +at));
  const actions = html(
    "div",
    { class: "row" },
    button("Add a role", addRole, { class: "repeatable", "data-key": "editor-add" }),
    html("span", { class: "grow" }),
    !isNew && button("Remove frame", () => finish({})),
    button("Cancel", () => box.close()),
    html("button", { class: "primary" }, "Apply"),
  );
  hideTip();
  draw();
  const box = dialog(
    title,
    preview,
    form(
      {},
      submit,
      html(
        "div",
        { class: "row" },
        field(
          "Predicate",
          select(positions, frame.predicate, { onchange: changing((at) => (frame.predicate = +at)) }),
        ),
        hasRolesets &&
          field(
            "Light verb",
            select([["", "none"], ...positions], frame.light_verb ?? "", { onchange: lightVerb }),
          ),
      ),
      hasRolesets && html("div", { class: "row" }, field("English verb", search), choices),
      roles,
      html("div", { class: "footer" }, outcome, actions),
    ),
  );
  lookUp();
}
