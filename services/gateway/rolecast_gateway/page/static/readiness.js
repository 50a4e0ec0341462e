// Says what the gateway is waiting for, and lets a view go on once it is ready.

import { Problem, get } from "./api.js";
import { html } from "./dom.js";

const banner = document.getElementById("readiness");
const waiting = [];
let timer;

export async function checkReadiness() {
  const obstacle = await get("readyz").then(
    () => null,
    (problem) => problem.message,
  );
  const text = obstacle ? `${obstacle} This page keeps checking.` : "";
  if (banner.dataset.text !== text) {
    banner.dataset.text = text;
    banner.replaceChildren(obstacle ? html("p", {}, html("b", {}, "Not ready. "), text) : "");
  }
  if (!obstacle) for (const resume of waiting.splice(0)) resume();
  clearTimeout(timer);
  timer = setTimeout(checkReadiness, obstacle ? 2000 : 15_000);
}

/** Runs a request again after each outage, until it is answered or the view is left. */
export async function persistently(request, signal, onOutage) {
  for (;;) {
    try {
      return await request();
    } catch (problem) {
      if (!(problem instanceof Problem && problem.isOutage) || signal.aborted) throw problem;
      onOutage(problem);
      await new Promise((resume) => setTimeout(resume, 500));
      await new Promise((resume) => {
        waiting.push(resume);
        checkReadiness();
      });
    }
  }
}
