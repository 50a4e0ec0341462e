// Type or pick a text, and review its labels.

import { download, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { LANGUAGES, METHODS, button, field, form, reporting, select } from "../parts/controls.js";
import { showReview } from "../parts/review.js";

const EXAMPLES = [
  ["Plain", "Nous soutenons votre projet."],
  ["Categorial", "Cette réponse suffit.", "This answer is enough."],
  ["Light verb", "Les électeurs font confiance au maire.", "The voters trust the mayor."],
  ["Structural", "Le ministre a répondu à la question.", "The minister answered the question."],
  ["A tweet", "Je ne crois pas que le gouvernement baissera les impôts 😂 #débat"],
];

function addressOf(subject) {
  return `#/?${new URLSearchParams(Object.entries(subject).filter(([, value]) => value))}`;
}

async function listCorrected(place) {
  const typed = await get("v1/corrections/typed");
  const outcome = html("div");
  const save = () => reporting(outcome, "Exporting…", () => download("v1/corrections", "corrections.jsonl"));
  redraw(
    place,
    html(
      "ul",
      {},
      typed.map((subject) =>
        html("li", {}, html("a", { href: addressOf(subject) }, subject.text.slice(0, 120))),
      ),
    ),
    !typed.length && html("p", { class: "hint" }, "No typed text has been corrected."),
    button("Export all corrections for training", save),
    outcome,
  );
}

export async function sentenceView({ root, query, signal }) {
  const subject = {
    text: query.get("text") ?? "",
    english: query.get("english"),
    lang: query.get("lang") ?? "fr",
    method: query.get("method") ?? "projection",
  };
  const [shown, corrected, outcome] = [html("div"), html("div"), html("div")];
  const submit = (element) => {
    const values = Object.fromEntries(new FormData(element));
    const address = addressOf({
      text: values.text,
      english: values.text === subject.text && subject.english,
      ...values,
    });
    if (address === location.hash) showReview(shown, subject, signal);
    else location.hash = address;
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  const text = html(
    "textarea",
    {
      name: "text",
      rows: 1,
      required: true,
      lang: subject.lang,
      placeholder: "Type a French sentence",
      onkeydown,
    },
    subject.text,
  );
  const examples = EXAMPLES.map(([name, french, english]) =>
    html(
      "a",
      { href: addressOf({ text: french, english, method: query.get("method") }), title: french },
      name,
    ),
  );
  root.append(
    html("h1", { class: "unseen" }, "Explain a sentence"),
    form(
      { class: "row ask" },
      submit,
      html("div", { class: "grow" }, field("Text", text)),
      field("Language", select(LANGUAGES, subject.lang, { name: "lang" })),
      field("Method", select(METHODS, subject.method, { name: "method" })),
      html("button", { class: "primary" }, "Explain"),
    ),
    html("p", { class: "row caption" }, html("span", { class: "hint" }, "Or pick one:"), examples),
    shown,
    html(
      "details",
      {
        ontoggle: (event) =>
          event.target.open && reporting(outcome, "Loading…", () => listCorrected(corrected)),
      },
      html("summary", {}, "Your corrections"),
      outcome,
      corrected,
    ),
  );
  if (subject.text) await showReview(shown, subject, signal);
  else text.focus();
}
