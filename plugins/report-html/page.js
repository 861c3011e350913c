"use strict";
// Every node and version has a number, its place in `names`. Figures list where
// they drew each (data-spots), and rows which they are about (data-names).
const names = JSON.parse(document.getElementById("names").textContent);
const search = document.getElementById("search");
const status = document.getElementById("status");
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\s_-]+/g, " ").trim();
const MOST_RINGS = 300;
const MOST_LABELS = 6;

let folded = null;
let found = null; // the numbers that match the search; null without one
let pointed = []; // the numbers under the pointer or the focus

function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

class Figure {
  constructor(element) {
    this.element = element;
    this.svg = element.querySelector("svg");
    this.lights = this.svg.appendChild(svgElement("g", { class: "lights" }));
    this.step = -1;
    element.addEventListener("pointermove", (event) => point(this.under(event)));
    element.addEventListener("pointerleave", () => point([]));
    element.addEventListener("click", (event) => pin(this.under(event)));
    element.addEventListener("keydown", (event) => this.key(event));
    element.addEventListener("blur", () => point([]));
  }

  get spots() {
    if (!this.parsed) {
      const v = this.element.dataset.spots.split(" ").map(Number);
      this.parsed = [];
      for (let i = 0; i < v.length; i += 4) this.parsed.push({ id: v[i], x: v[i + 1] / 10, y: -v[i + 2] / 10, r: v[i + 3] / 10 });
    }
    return this.parsed;
  }

  under(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    let nearest = [];
    let least = 4;
    for (const spot of this.spots) {
      const distance = Math.hypot(spot.x - at.x, spot.y - at.y);
      const gap = Math.max(0, distance - spot.r) + distance / 100;
      if (gap < least) [least, nearest] = [gap, [spot.id]];
    }
    return nearest;
  }

  key(event) {
    const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (event.key === "Enter") pin(pointed);
    if (!move) return;
    event.preventDefault();
    const ids = [...new Set(this.spots.map((spot) => spot.id))];
    this.step = (Math.max(this.step + move, -1) + ids.length) % ids.length;
    point([ids[this.step]]);
    status.textContent = names[ids[this.step]];
  }

  light(lit, labelled) {
    this.lights.replaceChildren();
    if (!lit.size || !this.element.offsetParent) return;
    const width = this.svg.viewBox.baseVal.width;
    const spots = this.spots.filter((spot) => lit.has(spot.id)).sort((a, b) => labelled.has(b.id) - labelled.has(a.id));
    for (const { id, x, y, r } of spots.slice(0, MOST_RINGS).reverse()) {
      this.lights.append(svgElement("circle", { cx: x, cy: y, r: r + 2 }));
      if (!labelled.has(id)) continue;
      const anchor = x < 50 ? "start" : x > width - 50 ? "end" : "middle";
      this.lights.appendChild(svgElement("text", { x, y: y - r - 5, "text-anchor": anchor })).textContent = names[id];
    }
  }
}

class Table {
  constructor(element) {
    this.body = element.querySelector("tbody");
    this.more = element.querySelector(".more");
    this.rows = [...this.body.rows].map((row) => ({ row, ids: row.dataset.names?.split(" ").map(Number) }));
    this.short = this.rows.filter(({ row }) => !row.hidden).length;
    this.limit = this.short;
    this.headers = all("th", element);
    this.headers.forEach((header, column) => header.firstChild.addEventListener("click", () => this.sort(column)));
    this.more.addEventListener("click", () => {
      this.limit = this.limit === this.short ? Infinity : this.short;
      this.show();
      light();
    });
    if (this.rows[0].ids) this.follow();
    this.show();
  }

  follow() {
    const idsOf = (event) => this.shown.find(({ row }) => row.contains(event.target))?.ids ?? [];
    for (const type of ["pointerover", "focusin"]) this.body.addEventListener(type, (event) => point(idsOf(event)));
    for (const type of ["pointerleave", "focusout"]) this.body.addEventListener(type, () => point([]));
    this.body.addEventListener("keydown", (event) => {
      const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Enter" && event.target.matches("tr")) pin(idsOf(event));
      if (!move) return;
      event.preventDefault();
      this.shown[this.shown.findIndex(({ row }) => row.contains(event.target)) + move]?.row.focus();
    });
  }

  // Undefined values come last in either order.
  sort(column) {
    const header = this.headers[column];
    const numeric = header.matches(".number");
    const descending = header.ariaSort ? header.ariaSort === "ascending" : numeric;
    for (const other of this.headers) other.ariaSort = null;
    header.ariaSort = descending ? "descending" : "ascending";
    for (const entry of this.rows) {
      const cell = entry.row.cells[column];
      entry.key = numeric ? parseFloat(cell.dataset.v) : cell.textContent;
    }
    const compare = numeric ? (a, b) => a - b : new Intl.Collator(undefined, { numeric: true }).compare;
    this.rows.sort((a, b) => Number.isNaN(a.key) - Number.isNaN(b.key) || (descending ? -1 : 1) * compare(a.key, b.key) || 0);
    this.show();
    light();
  }

  // A search narrows only the tables that have a match. Rows out of view stay out of the document.
  show() {
    const matching = found ? this.rows.filter(({ ids }) => ids?.some((id) => found.has(id))) : [];
    const rows = matching.length ? matching : this.rows;
    const focused = this.body.contains(document.activeElement) && document.activeElement;
    this.shown = rows.slice(0, this.limit);
    const fragment = new DocumentFragment();
    this.shown.forEach(({ row, ids }, i) => {
      row.hidden = false;
      if (ids) row.tabIndex = i ? -1 : 0;
      fragment.append(row);
    });
    this.body.replaceChildren(fragment);
    if (focused) focused.focus();
    this.more.hidden = rows.length <= this.short;
    this.more.textContent = this.limit === this.short ? `Show all ${rows.length.toLocaleString("en")} rows` : "Show fewer rows";
  }

  light(lit) {
    for (const { row, ids } of this.shown) if (ids) row.classList.toggle("lit", ids.some((id) => lit.has(id)));
  }
}

const figures = all("figure[data-spots]").map((element) => new Figure(element));
const tables = all(".table").map((element) => new Table(element));

function light() {
  const lit = new Set([...pointed, ...(found ?? [])]);
  const labelled = lit.size <= MOST_LABELS ? lit : new Set(pointed);
  for (const figure of figures) figure.light(lit, labelled);
  for (const table of tables) table.light(lit);
}

function point(ids) {
  if (String(ids) === String(pointed)) return;
  pointed = ids;
  if (!found) status.textContent = "";
  light();
}

function find(ids) {
  found = ids && new Set(ids);
  status.textContent = !ids ? "" : ids.length === 1 ? names[ids[0]] : `${ids.length.toLocaleString("en")} names match`;
  for (const table of tables) table.show();
  light();
}

// pin keeps a name lit, as if it had been searched for.
function pin(ids) {
  if (!ids.length) return;
  search.value = names[ids[0]];
  find(ids.slice(0, 1));
}

search.addEventListener("input", () => {
  const query = fold(search.value);
  folded ??= names.map(fold);
  find(query ? folded.flatMap((name, id) => (name.includes(query) ? [id] : [])) : null);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    search.value = "";
    find(null);
  } else if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});

function reveal(id) {
  const panel = document.getElementById(id);
  const select = panel?.matches(".panel") && panel.parentElement.querySelector("select");
  if (!select) return;
  select.value = id;
  for (const other of all(".panel", panel.parentElement)) other.hidden = other !== panel;
  light();
}

function followHash() {
  reveal(location.hash.slice(1));
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

for (const select of all("select")) select.addEventListener("change", () => reveal(select.value));
document.addEventListener("click", (event) => event.target.hash && reveal(event.target.hash.slice(1)));
addEventListener("hashchange", followHash);
addEventListener("beforeprint", () => all("details").forEach((details) => (details.open ||= details.textContent.length < 8000)));
if (location.hash) followHash();
