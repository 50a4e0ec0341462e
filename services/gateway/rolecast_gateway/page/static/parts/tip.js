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
  tip.scrollTop = 0;
  placeTip();
}

/** Beside a panel's columns where there is room, or else on the side of the word that has more. */
function placeTip() {
  if (!owner) return;
  const box = owner.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
  const beside = owner.closest(".pair:not(.alone)")?.getBoundingClientRect().right ?? Infinity;
  const [above, below] = [box.top - 2 * MARGIN, innerHeight - box.bottom - 2 * MARGIN];
  const isBelow = tip.scrollHeight < below || below > above;
  const height = beside <= room ? innerHeight : isBelow ? below : above;
  tip.style.maxHeight = `${Math.min(height, innerHeight - 2 * MARGIN)}px`;
  const top = beside <= room ? box.top : isBelow ? box.bottom : box.top - tip.offsetHeight;
  const within = (value, most) => `${Math.max(Math.min(value, most), MARGIN)}px`;
  tip.style.left = within(beside <= room ? beside : box.left, room);
  tip.style.top = within(top, innerHeight - tip.offsetHeight - MARGIN);
  tip.classList.toggle("long", tip.scrollHeight > tip.clientHeight);
}

/** The properties that give an element a tip. `content` is called when it is needed. */
export function withTip(content) {
  const show = (event) => showTip(event.currentTarget, content());
  const hide = (event) => owner === event.currentTarget && !tip.contains(event.relatedTarget) && hideTip();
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

// A long tip scrolls, and its word keeps the focus meanwhile.
tip.addEventListener("mousedown", (event) => event.preventDefault());
tip.addEventListener("mouseleave", hideTip);
addEventListener("scroll", placeTip);
addEventListener("resize", placeTip);
addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
