// How far a job is.

import { html } from "../dom.js";
import { count, counted } from "./controls.js";

export const hasEnded = (job) => !["queued", "running"].includes(job.status);

function timeLeft(seconds) {
  if (seconds < 90) return counted(Math.ceil(seconds), "second");
  return seconds < 5400
    ? counted(Math.round(seconds / 60), "minute")
    : counted(Math.round(seconds / 3600), "hour");
}

export function progress(job) {
  const facts = [
    `${count(job.done)} of ${count(job.total)} labelled`,
    job.failed && `${count(job.failed)} failed`,
    job.rate && `${job.rate.toFixed(1)} a second`,
    !hasEnded(job) && job.seconds_left && `about ${timeLeft(job.seconds_left)} left`,
  ];
  return html(
    "div",
    { class: "progress" },
    html("progress", { max: job.total, value: job.done + job.failed, "aria-label": "Documents finished" }),
    html(
      "p",
      {},
      html("b", {}, job.status),
      facts.filter(Boolean).map((fact) => ` · ${fact}`),
    ),
    job.waiting_for &&
      html("p", { class: "notice" }, job.waiting_for.replace(/`rolecast jobs relabel \w+`/, "Relabel")),
  );
}
