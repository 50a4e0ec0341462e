// The note that tells why a word has its label, on hover and on focus.

import { html, redraw } from "../dom.js";

const tip = document.getElementById("tip");
const MARGIN = 8;
let owner = null;

export function hideTip() {
  owner?.removeAttribute("aria-describedby");
  owner = null;
  tip.hidden = true;
}

function showTip(element, content) {
  hideTip();
  owner = element;
  owner.setAttribute("aria-describedby", tip.id);
  redraw(tip, content);
  tip.hidden = false;
  const box = element.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  const above = box.top - tip.offsetHeight - 4;
  // Beside a panel's columns, where there is room, it hides none of their words.
  const beside = element.closest(".pair:not(.alone)")?.getBoundingClientRect().right ?? Infinity;
  const [left, top] =
    beside <= room
      ? [beside, Math.max(Math.min(box.top, innerHeight - tip.offsetHeight - MARGIN), MARGIN)]
      : [
          Math.min(box.left, room),
          box.bottom + tip.offsetHeight + MARGIN > innerHeight && above > 0 ? above : box.bottom + 4,
        ];
  tip.style.left = `${Math.max(left, MARGIN) + scrollX}px`;
  tip.style.top = `${top + scrollY}px`;
}

/** The properties that give an element a tip. `content` is called when it is needed. */
export function withTip(content) {
  const show = (event) => showTip(event.currentTarget, content());
  const hide = (event) => owner === event.currentTarget && hideTip();
  // Unlike mouseenter, mousemove does not fire when a keyboard user scrolls a word under a resting pointer.
  const onmousemove = (event) => owner === event.currentTarget || show(event);
  return { onmousemove, onfocus: show, onclick: show, onmouseleave: hide, onblur: hide };
}

const signed = (weight) => `${weight < 0 ? "" : "+"}${weight.toFixed(2)}`;

const featureList = (features) =>
  html(
    "span",
    { class: "features" },
    "Decided by: ",
    features.map(({ name, value, weight }) =>
      html("span", {}, html("b", {}, signed(weight)), ` ${name} = ${value}`),
    ),
  );

export const reasonList = (reasons, isDecisive = () => false) =>
  html(
    "ol",
    { class: "reasons" },
    reasons.map((each) =>
      html(
        "li",
        { class: isDecisive(each) && "decisive" },
        html("span", { class: "stage" }, `${each.stage} · ${each.rule}`),
        " ",
        each.text ?? each.reason,
        each.features?.length > 0 && featureList(each.features),
      ),
    ),
  );

/** "ARG1: thing understood". */
export const labelled = (label, meanings) => (meanings[label] ? `${label}: ${meanings[label]}` : label);

addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
