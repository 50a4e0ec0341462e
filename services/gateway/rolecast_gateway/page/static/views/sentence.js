// Type or pick a text, and review its labels.

import { NO_CORRECTIONS, download, get } from "../api.js";
import { html, redraw } from "../dom.js";
import { action, field, form, optionFields, reporting } from "../parts/controls.js";
import { showReview } from "../parts/review.js";

const EXAMPLES = [
  ["Plain", "Nous soutenons votre projet."],
  ["Categorial", "Cette réponse suffit.", "This answer is enough."],
  ["Light verb", "Les électeurs font confiance au maire.", "The voters trust the mayor."],
  ["Structural", "Le ministre a répondu à la question.", "The minister answered the question."],
  ["A tweet", "Je ne crois pas que le gouvernement baissera les impôts 😂 #débat"],
  ["Hindi-English", "government ne students ko scholarship nhi di", null, "hi-en"],
];

function addressOf(subject) {
  const isSet = ([name, value]) => (name === "check" ? String(value) === "false" : value);
  return `#/?${new URLSearchParams(Object.entries(subject).filter(isSet))}`;
}

async function listCorrected(place) {
  const typed = await get("v1/corrections/typed");
  const outcome = html("div");
  const save = () => download("v1/corrections", "corrections.jsonl", NO_CORRECTIONS);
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
    action("Export all corrections for training", outcome, "Exporting…", save),
    outcome,
  );
}

export async function sentenceView({ root, query, signal }) {
  const subject = {
    text: query.get("text") ?? "",
    english: query.get("english"),
    lang: query.get("lang") ?? "fr",
    method: query.get("method") ?? "projection",
    check: query.get("check") !== "false",
    min_confidence: Number(query.get("min_confidence")),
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
      placeholder: "Type a sentence",
      onkeydown,
    },
    subject.text,
  );
  const examples = EXAMPLES.map(([name, example, english, lang]) =>
    html(
      "a",
      { href: addressOf({ text: example, english, lang, method: query.get("method") }), title: example },
      name,
    ),
  );
  root.append(
    html("h1", { class: "unseen" }, "Explain a sentence"),
    form(
      { class: "row ask" },
      submit,
      html("div", { class: "grow" }, field("Text", text)),
      optionFields(subject),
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
