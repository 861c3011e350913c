"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const count = (number) => number.toLocaleString("en");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function button(text, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, text);
}

// isShown reports whether an element is neither hidden nor folded away.
function isShown(part) {
  return !part.closest("[hidden], details:not([open])");
}

function isOnScreen(part) {
  if (!isShown(part)) return false;
  const box = part.getBoundingClientRect();
  return box.bottom > 0 && box.top < innerHeight;
}
