// Builds elements. A string always becomes a text node, so users' text is never read as markup.

const SVG = "http://www.w3.org/2000/svg";

function build(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const html = (tag, properties = {}, ...children) =>
  build(document.createElement(tag), properties, children);

export const svg = (tag, properties = {}, ...children) =>
  build(document.createElementNS(SVG, tag), properties, children);

export const classes = (...names) => names.filter(Boolean).join(" ");

const CONTROLS = "a, button:enabled, input, select, textarea, summary";

/** Puts the focus on the element with this `data-key` or, if that has gone, on one whose key begins alike. */
export function focusOn(key) {
  const parts = key?.split("-") ?? [];
  const starts = parts.map((_, at) => `${parts.slice(0, at + 1).join("-")}-`).reverse();
  const selectors = starts.map((start) => `[data-key^="${CSS.escape(start)}"]`);
  return [`[data-key="${CSS.escape(key ?? "")}"]`, ...selectors].some((selector) => {
    const element = document.querySelector(`${selector}:not(:disabled)`);
    element?.focus({ preventScroll: true });
    return element === document.activeElement;
  });
}

/** Replaces a container's children, and keeps a keyboard user's place. */
export function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) && document.activeElement;
  const place = [...container.querySelectorAll(CONTROLS)].indexOf(focused);
  const { selectionStart, selectionEnd } = focused;
  container.replaceChildren(...present(children));
  if (!focused || focused === document.activeElement) return;
  if (!focusOn(focused.dataset.key)) {
    const controls = container.querySelectorAll(CONTROLS);
    const nearest =
      controls[Math.min(place, controls.length - 1)] ?? Object.assign(container, { tabIndex: -1 });
    nearest.focus({ preventScroll: true });
  }
  if (focused.type === "textarea") document.activeElement.setSelectionRange?.(selectionStart, selectionEnd);
}
