// Builds elements. A string child becomes a text node, so a player's name is never markup.

/** `el("button.primary", {onclick}, "Play")`. The attributes may be left out. */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

/** Like replaceChildren, but takes lists, and skips false and null. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

/** True sets an attribute, and false or null removes it. */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

function build(element, classes, rest) {
  if (classes.length > 0) element.classList.add(...classes);
  if (rest[0]?.constructor === Object) setAttributes(element, rest.shift());
  fill(element, rest);
  return element;
}
