// Small pieces that several views share.

import { html, redraw } from "../dom.js";

const METHODS = [
  ["projection", "projection"],
  ["fcfa", "fcfa (published)"],
  ["direct", "direct (French only)"],
  ["fast", "fast (small model)"],
];
const CHECKS = [
  ["", "on"],
  ["false", "off"],
];
export const LANGUAGES = {
  fr: { name: "French", hasMethods: true, hasRolesets: true },
  en: { name: "English", hasMethods: false, hasRolesets: true },
  "hi-en": { name: "Hindi-English", hasMethods: false, hasRolesets: false },
};

export const count = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const score = (number) => number.toFixed(2);

export const button = (text, onclick, properties = {}) =>
  html("button", { type: "button", onclick, ...properties }, text);

export const badge = (text, kind = "") => html("span", { class: `badge ${kind}` }, text);

export const field = (text, control) => html("label", { class: "field" }, html("span", {}, text), control);

export const problemNote = (problem) => html("p", { class: "problem", role: "alert" }, problem.message);

export const busyNote = (text) => html("p", { class: "busy", role: "status" }, text);

/** `options` are pairs of a value and its text. */
export const select = (options, chosen, properties = {}) =>
  html(
    "select",
    properties,
    options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );

/** How a job is labelled, in a few words each. */
export const runNotes = ({ lang, method, checked, min_confidence }) =>
  [
    LANGUAGES[lang].hasMethods ? method : LANGUAGES[lang].name,
    method === "projection" && !checked && "unchecked",
    min_confidence && `minimum confidence ${min_confidence}`,
  ].filter(Boolean);

/** The language, method and minimum confidence of a run. A language that has one method offers none. */
export function optionFields({ lang = "fr", method = "projection", check = true, min_confidence = 0 } = {}) {
  const names = Object.entries(LANGUAGES).map(([code, { name }]) => [code, name]);
  const language = select(names, lang, { name: "lang", onchange: () => offer() });
  const methods = select(METHODS, method, { name: "method", onchange: () => offer() });
  const checking = select(CHECKS, check ? "" : "false", { name: "check" });
  const floor = html("input", {
    type: "number",
    name: "min_confidence",
    min: 0,
    max: 1,
    step: "any",
    placeholder: "0",
    value: min_confidence || null,
  });
  const fields = [
    field("Language", language),
    field("Method", methods),
    field("Check", checking),
    field("Min. confidence", floor),
  ];
  function offer() {
    methods.disabled = !LANGUAGES[language.value].hasMethods;
    checking.disabled = methods.disabled || methods.value !== "projection";
    for (const each of [methods, checking]) each.parentNode.hidden = each.disabled;
  }
  offer();
  return fields;
}

export function form(properties, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(event.target);
  };
  return html("form", { ...properties, onsubmit }, children);
}

/** Runs an action, and shows in `place` that it is running or why it failed. */
export async function reporting(place, doing, action) {
  redraw(place, doing && busyNote(doing));
  try {
    await action();
    redraw(place);
  } catch (problem) {
    redraw(place, problemNote(problem));
  }
}

/** A button for `reporting`. It does nothing while it is at work or `aria-disabled`, and keeps the focus. */
export function action(text, place, doing, run, properties = {}) {
  async function press() {
    if (element.ariaBusy || element.ariaDisabled === "true") return;
    element.ariaBusy = "true";
    await reporting(place, doing, run);
    element.ariaBusy = null;
  }
  const element = button(text, press, properties);
  return element;
}

/** It scrolls sideways where it is too wide. */
export function table(header, rows) {
  const row = (cell, texts) =>
    html(
      "tr",
      {},
      texts.map((text) => html(cell, {}, text)),
    );
  const body = html(
    "table",
    { class: "rows" },
    row("th", header),
    rows.map((texts) => row("td", texts)),
  );
  return html("div", { class: "wide" }, body);
}

/** Opens a modal dialog, which removes itself when it closes. */
export function dialog(title, ...children) {
  const onclose = (event) => event.target.remove();
  const element = html("dialog", { "aria-label": title, onclose }, html("h2", {}, title), children);
  document.body.append(element);
  element.showModal();
  return element;
}

/** Makes a run of words one stop for Tab. The arrow keys, Home and End move within it. */
export function oneTabStop(group) {
  const words = [...group.querySelectorAll("button.word")];
  const enter = (chosen) => words.forEach((word) => (word.tabIndex = word === chosen ? 0 : -1));
  enter(words[0]);
  group.addEventListener("focusin", (event) => enter(event.target));
  group.addEventListener("keydown", (event) => {
    const at = words.indexOf(event.target);
    const moves = {
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      Home: 0,
      End: words.length - 1,
    };
    if (!(event.key in moves) || event.altKey) return;
    event.preventDefault();
    words[moves[event.key]]?.focus();
  });
  return group;
}

/**
 * Calls `step` for as long as the view is shown, since another tab or program can change anything at any time.
 * It returns whether a change is expected. Its failures show in `place`, and all but an outage end the polling.
 */
export async function poll(signal, place, step) {
  while (!signal.aborted) {
    let isBusy = true;
    try {
      if (!document.hidden) isBusy = await step();
      redraw(place);
    } catch (problem) {
      if (place.textContent !== problem.message) redraw(place, problemNote(problem));
      if (!problem.isOutage) return;
    }
    await new Promise((resume) => setTimeout(resume, isBusy ? 1000 : 3000));
  }
}

/** Gives a function that calls `draw` only when its value has changed, so that a poll disturbs nobody. */
export function whenChanged(draw) {
  let drawn;
  return (value) => drawn !== (drawn = JSON.stringify(value)) && draw(value);
}
