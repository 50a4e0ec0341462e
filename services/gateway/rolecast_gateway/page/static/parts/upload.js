// Takes a corpus of one file or several, shows how it will be read, and starts a job.

import { upload } from "../api.js";
import { html, redraw } from "../dom.js";
import { field, form, optionFields, reporting, select } from "./controls.js";

const HEAD_BYTES = 900_000;
const FORMATS = "Tables, exports of social media or the press, documents, text or CoNLL-U, zipped or not";
const MENUS = {
  encoding: "Encoding",
  input_format: "Read as",
  date_order: "Date order",
  text_field: "Text column",
  id_field: "Id column",
  author_field: "Author column",
  date_field: "Date column",
};
const CHOICES = {
  encoding: {
    "": "UTF-8",
    "windows-1252": "cp1252 (Windows)",
    "iso-8859-15": "iso-8859-15",
    "utf-16": "utf-16",
    "mac-roman": "mac-roman",
  },
  input_format: {
    "": "Automatic",
    text: "text: a document on each line",
    paragraphs: "paragraphs: a document in each",
    whole: "whole: a document in each file",
    parallel: "parallel: French, a tab and English",
    csv: "csv",
    tsv: "tsv",
  },
  date_order: { "": "Automatic", "day-first": "day-first", "month-first": "month-first" },
};

/** The readers name the command line's options, and each of those is a menu here. */
export const inMenus = (message) =>
  message
    .replace(/ \(the field [^)]*\)/g, "")
    .replace(/\b([Pp])ass (?=--)/g, (_, initial) => (initial === "P" ? "Use " : "use "))
    .replace(/--([a-z-]+)(?: ([\w-]+))?/g, (whole, option, next) => {
      const name = option.replace("-", "_");
      const isValue = name === "encoding" ? /\d/.test(next ?? "") : next in (CHOICES[name] ?? {});
      const rest = next ? (isValue ? ` (${next})` : ` ${next}`) : "";
      return name in MENUS ? `the “${MENUS[name]}” menu${rest}` : whole;
    });

/** A zip, a workbook or Parquet keeps its table of contents at the end. Any other file shows itself at the start. */
const enoughOf = async (file) =>
  /^(PK|PAR1)/.test(await file.slice(0, 4).text()) ? file : file.slice(0, HEAD_BYTES);

function columnFields(columns) {
  const { names, rows, shape, input_format } = columns;
  const described = (name) =>
    [name, rows.find((row) => row[name])?.[name].slice(0, 48)].filter(Boolean).join(": ");
  // The server's own choice is sent as no choice, so that it still takes a tweet's fuller text where there is one.
  function menu(name) {
    const [found, isText] = [columns[name], name === "text_field"];
    const first = found ? `Found ${described(found)}` : isText ? "Choose…" : "None found";
    const others = names.filter((each) => each !== found).map((each) => [each, described(each)]);
    return field(MENUS[name], select([["", first], ...others], "", { name, required: isText && !found }));
  }
  const menus = names.length ? Object.keys(MENUS).filter((name) => !(name in CHOICES)) : [];
  return [
    html("p", { role: "status" }, `Recognised as ${input_format}`, shape && ` (${shape})`, "."),
    html("div", { class: "grid" }, menus.map(menu)),
  ];
}

export function uploader(signal) {
  const [columns, outcome] = [html("div"), html("div")];
  const title = html("b", {}, "Drop a corpus here, or choose its files");
  const reading = Object.entries(CHOICES).map(([name, choices]) =>
    select(Object.entries(choices), "", { name, onchange: name !== "date_order" && inspect }),
  );
  let files = [];
  let inspections = 0;

  /** With whatever the person has chosen among `controls`. */
  function post(path, controls, contents, onProgress) {
    const body = new FormData();
    for (const [name, value] of controls) if (value.size ?? value) body.append(name, value);
    contents.forEach((content, at) => body.append("file", content, files[at].name));
    return upload(path, body, onProgress).catch((problem) =>
      Promise.reject(new Error(inMenus(problem.message))),
    );
  }

  function start() {
    const onProgress = (share) => {
      outcome.firstChild.textContent =
        share < 1 ? `Uploading… ${Math.floor(share * 100)}%` : "Reading the file…";
    };
    if (choices.ariaBusy) return;
    choices.ariaBusy = "true";
    reporting(outcome, "Uploading…", async () => {
      const job = await post("v1/jobs", new FormData(choices), files, onProgress).finally(
        () => (choices.ariaBusy = null),
      );
      if (!signal.aborted) location.hash = `#/jobs/${job.id}`;
    });
  }

  /** Several files may each have their own shape, so only the job can tell how they were read. */
  async function inspect() {
    const [turn, place] = [++inspections, html("div")];
    redraw(outcome);
    redraw(columns, place);
    if (files.length > 1) return;
    await reporting(place, "Looking at the file…", async () => {
      const chosen = reading.map((each) => [each.name, each.value]);
      const found = await post("v1/columns", chosen, [await enoughOf(files[0])]);
      if (turn === inspections) redraw(columns, columnFields(found));
    });
  }

  function take(chosen) {
    if (!chosen.length || choices.ariaBusy) return;
    files = [...chosen];
    title.textContent = files[0].name + (files.length > 1 ? ` and ${files.length - 1} more` : "");
    for (const each of reading) each.value = "";
    choices.hidden = false;
    inspect();
  }

  const aliases = field("Alias table (optional)", html("input", { type: "file", name: "aliases" }));
  const choices = form(
    { hidden: true },
    start,
    columns,
    html(
      "div",
      { class: "grid" },
      reading.map((each) => field(MENUS[each.name], each)),
      optionFields(),
      aliases,
    ),
    html("p", {}, html("button", { class: "primary" }, "Label the corpus")),
  );
  const onchange = ({ target }) => {
    take(target.files);
    // Otherwise the same file, once mended, could not be chosen again.
    target.value = "";
  };
  const zone = html(
    "label",
    { class: "dropzone" },
    title,
    html("span", { class: "hint" }, FORMATS),
    html("input", { type: "file", class: "unseen", multiple: true, "aria-label": "Corpus file", onchange }),
  );
  // A file dropped beside the zone would otherwise replace the page.
  for (const type of ["dragover", "dragleave", "drop"]) {
    const handle = (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files);
    };
    addEventListener(type, handle, { signal });
  }
  return html("section", { class: "card" }, zone, choices, outcome);
}
