// Asks for the API key, once for all the requests that wait on it.

import { html } from "../dom.js";
import { dialog, field, form, problemNote } from "./controls.js";

let asking = null;

/** Resolves to null when the person gives none. */
export function askForKey(wasRefused) {
  asking ??= new Promise((resolve) => {
    const input = html("input", { type: "password", required: true, autocomplete: "off", pattern: "[ -~]+" });
    const box = dialog(
      "This server needs its API key",
      wasRefused && problemNote(new Error("That key was refused.")),
      form(
        { class: "row" },
        () => box.close(input.value.trim()),
        field("API key", input),
        html("button", { class: "primary" }, "Continue"),
      ),
      html("p", { class: "hint" }, "It is kept in this tab only."),
    );
    box.addEventListener("close", () => {
      asking = null;
      resolve(box.returnValue || null);
    });
  });
  return asking;
}
