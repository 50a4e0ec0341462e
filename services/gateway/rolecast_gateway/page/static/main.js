// Shows the view that the address names. The fragment never reaches the server or its log.

import { html } from "./dom.js";
import { problemNote } from "./parts/controls.js";
import { hideTip } from "./parts/tip.js";
import { checkReadiness } from "./readiness.js";
import { claimsView } from "./views/claims.js";
import { corpusView } from "./views/corpus.js";
import { documentView } from "./views/document.js";
import { jobView } from "./views/job.js";
import { labellingView } from "./views/labelling.js";
import { sentenceView } from "./views/sentence.js";

const VIEWS = [
  [/^\/jobs$/, corpusView],
  [/^\/jobs\/(\w+)$/, jobView],
  [/^\/jobs\/(\w+)\/claims$/, claimsView],
  [/^\/jobs\/(\w+)\/documents\/(\d+)$/, documentView],
  [/^\/jobs\/(\w+)\/samples\/(\d+)$/, labellingView],
  [/^/, sentenceView],
];

const main = document.querySelector("main");
let current = new AbortController();

async function show(event) {
  current.abort();
  current = new AbortController();
  hideTip();
  const [path, ...search] = location.hash.slice(1).split("?");
  const [pattern, view] = VIEWS.find(([each]) => each.test(path));
  const section = view === sentenceView ? "#/" : "#/jobs";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === section ? "page" : null;
  }
  // Each view draws into a root of its own, so a late answer for one that was left shows nowhere.
  const root = html("div");
  main.replaceChildren(root);
  if (event) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  const context = { root, query: new URLSearchParams(search.join("?")), signal: current.signal };
  try {
    await view(context, ...path.match(pattern).slice(1));
  } catch (problem) {
    root.append(problemNote(problem));
  }
}

// The second half of a double click, or a key held down, would press whatever has taken the first one's place.
for (const type of ["click", "keydown"]) {
  const ignoreRepeat = (event) => {
    const isRepeat = event.detail > 1 || (event.repeat && event.key === "Enter");
    if (!isRepeat || !event.target.closest(":is(a, button):not(.word, .repeatable)")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(type, ignoreRepeat, { capture: true });
}

addEventListener("hashchange", show);
checkReadiness();
show();
