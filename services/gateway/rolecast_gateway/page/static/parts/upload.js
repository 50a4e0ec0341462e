// Takes a corpus file, lets the person pick its columns, and starts a job.

import { upload } from "../api.js";
import { html, redraw } from "../dom.js";
import { field, form, optionFields, reporting, select } from "./controls.js";

const HEAD_BYTES = 900_000;
const FORMATS = "CSV, TSV, xlsx, JSON, JSON Lines, text, parallel text or CoNLL-U, gzipped or not";
const ENCODINGS = [
  ["", "UTF-8"],
  ...["windows-1252", "iso-8859-15", "utf-16", "mac-roman"].map((name) => [name, name]),
];

/** A workbook keeps its table of contents at the end. Any other file shows its columns at the start. */
const enoughOf = async (file) =>
  (await file.slice(0, 2).text()) === "PK" ? file : file.slice(0, HEAD_BYTES);

function columnFields({ names, text_field, id_field, rows }) {
  if (!names.length) return [];
  const described = (name) =>
    [name, rows.find((row) => row[name])?.[name].slice(0, 48)].filter(Boolean).join(": ");
  const options = names.map((name) => [name, described(name)]);
  // The server's own choice is sent as no choice, so that it still takes a tweet's fuller text where there is one.
  const column = (text, name, found, none, required) =>
    field(
      text,
      select([["", found ? described(found) : none], ...options.filter(([each]) => each !== found)], "", {
        name,
        required,
      }),
    );
  return [
    column("Text column", "text_field", text_field, "Choose…", !text_field),
    column("Id column", "id_field", id_field, "Automatic"),
    column("Author column", "author_field", null, "Automatic"),
  ];
}

export function uploader(signal) {
  const [choices, outcome] = [html("div"), html("div")];
  const name = html("b", {}, "Drop a corpus file here, or choose one");
  const encoding = select(ENCODINGS, "", { onchange: () => inspect() });
  const encodingField = html("div", { class: "row", hidden: true }, field("Encoding", encoding));
  let file;

  function withFile(body, content) {
    body.append("file", content, file.name);
    if (encoding.value) body.append("encoding", encoding.value);
    return body;
  }

  function start(element) {
    const body = new FormData();
    for (const [key, value] of new FormData(element)) if (value.size ?? value) body.append(key, value);
    const onProgress = (share) => {
      outcome.firstChild.textContent =
        share < 1 ? `Uploading… ${Math.floor(share * 100)}%` : "Reading the file…";
    };
    element.inert = true;
    reporting(outcome, "Uploading…", async () => {
      const job = await upload("v1/jobs", withFile(body, file), onProgress).finally(
        () => (element.inert = false),
      );
      if (!signal.aborted) location.hash = `#/jobs/${job.id}`;
    });
  }

  const inspect = () =>
    reporting(outcome, "Looking at the file…", async () => {
      const inspected = file;
      redraw(choices);
      const columns = await upload("v1/columns", withFile(new FormData(), await enoughOf(file)));
      if (inspected !== file) return;
      const options = [
        optionFields(),
        field("Alias table (optional)", html("input", { type: "file", name: "aliases" })),
      ];
      const submit = html("button", { class: "primary" }, "Label the corpus");
      redraw(
        choices,
        form(
          {},
          start,
          html("div", { class: "grid" }, columnFields(columns), options),
          html("p", {}, submit),
        ),
      );
    });

  function take(chosen) {
    if (!chosen) return;
    file = chosen;
    name.textContent = file.name;
    encodingField.hidden = false;
    inspect();
  }

  const zone = html(
    "label",
    { class: "dropzone" },
    name,
    html("span", { class: "hint" }, FORMATS),
    html("input", {
      type: "file",
      "aria-label": "Corpus file",
      onchange: (event) => take(event.target.files[0]),
    }),
  );
  // A file dropped beside the zone would otherwise replace the page.
  for (const type of ["dragover", "dragleave", "drop"]) {
    const handle = (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files[0]);
    };
    addEventListener(type, handle, { signal });
  }
  return html("section", { class: "card" }, zone, encodingField, choices, outcome);
}
