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

/** Puts the focus on the element with this `data-key`, if there is one. */
export function focusOn(key) {
  const element = key && document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  element?.focus({ preventScroll: true });
  return element && document.activeElement === element;
}

/** Replaces a container's children, and keeps a keyboard user's place. */
export function redraw(container, ...children) {
  const hadFocus = container.contains(document.activeElement);
  const key = document.activeElement?.dataset.key;
  container.replaceChildren(...present(children));
  if (hadFocus && !focusOn(key)) {
    container.tabIndex = -1;
    container.focus({ preventScroll: true });
  }
}
