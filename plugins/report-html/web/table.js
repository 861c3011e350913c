// Table sorts its rows, narrows them to a search, and shows only the first of many until asked for all.
class Table {
  #found = null;
  #query = "";
  #expanded = false;
  #room = 0;

  constructor(block, focus) {
    this.element = block;
    this.scroller = block.querySelector(".scroll");
    this.body = block.querySelector("tbody");
    this.headers = all("th", block);
    this.headings = this.headers.map((header) => header.textContent);
    this.rows = [...this.body.rows].map((row) => ({ row, ids: row.dataset.names?.split(" ").map(Number) ?? [] }));
    this.briefCount = this.rows.filter(({ row }) => !row.hidden).length;

    this.headers.forEach((header, column) => {
      header.replaceChildren(button(this.headings[column], () => this.sort(column)));
    });
    this.filterNote = this.scroller.appendChild(element("p", { className: "filter" }));
    this.cutNote = this.scroller.appendChild(element("p", { className: "printed" }));
    this.more = button("", () => this.expand(), "more");
    block.querySelector(".caption").prepend(this.more);
    this.follow(focus);
    this.show();
  }

  has(ids) {
    return this.rows.some((entry) => isAbout(entry, ids));
  }

  follow(focus) {
    const placeOf = (event) => this.shown.findIndex(({ row }) => row.contains(event.target));
    const idsOf = (event) => this.shown[placeOf(event)]?.ids ?? [];
    for (const type of ["pointerover", "focusin"]) this.body.addEventListener(type, (e) => focus.point(idsOf(e)));
    for (const type of ["pointerleave", "focusout"]) this.body.addEventListener(type, () => focus.point([]));
    this.body.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.matches("tr")) focus.toggle(idsOf(event));
      const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!move) return;
      event.preventDefault();
      this.shown[placeOf(event) + move]?.row.focus();
    });
  }

  // fit stacks the cells of a table that is wider than its room.
  fit() {
    if (!isShown(this.element)) return;
    if (this.element.clientWidth > this.#room) this.element.classList.remove("stacked");
    this.#room = this.element.clientWidth;
    if (this.scroller.scrollWidth > this.scroller.clientWidth + 1) this.element.classList.add("stacked");
  }

  expand() {
    this.#expanded = this.element.classList.toggle("expanded");
    this.scroller.style.height = "";
    this.show();
    this.fit();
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
    const sign = descending ? -1 : 1;
    this.rows.sort((a, b) => Number.isNaN(a.key) - Number.isNaN(b.key) || sign * compare(a.key, b.key) || 0);
    this.show();
    this.fit();
  }

  // A search narrows only the tables that have a match. They keep their height, so that the page does not move.
  filter(found, query) {
    const narrowed = found && this.has(found);
    if (!narrowed && !this.#found) return;
    if (!narrowed) {
      this.scroller.style.height = "";
    } else if (!this.#found && isShown(this.element)) {
      this.scroller.style.height = `${this.scroller.getBoundingClientRect().height}px`;
    }
    this.#found = narrowed ? found : null;
    this.#query = query;
    this.show();
    this.fit();
  }

  // Rows out of view stay out of the document.
  show() {
    const rows = this.#found ? this.rows.filter((entry) => isAbout(entry, this.#found)) : this.rows;
    const focused = this.body.contains(document.activeElement) && document.activeElement;
    this.shown = this.#expanded ? rows : rows.slice(0, this.briefCount);
    const fragment = new DocumentFragment();
    this.shown.forEach(({ row, ids }, place) => {
      row.hidden = false;
      row.classList.toggle("lit", Boolean(this.#found));
      if (ids.length) row.tabIndex = place ? -1 : 0;
      this.headings.forEach((heading, column) => (row.cells[column].dataset.heading = heading));
      fragment.append(row);
    });
    this.body.replaceChildren(fragment);
    if (focused) focused.focus({ preventScroll: true });

    this.filterNote.hidden = rows.length === this.rows.length;
    const part = `${count(rows.length)} of ${count(this.rows.length)}`;
    this.filterNote.textContent = `Only the rows for “${this.#query}”: ${part}.`;
    const cut = this.shown.length < rows.length;
    this.cutNote.textContent = cut ? `The first ${count(this.shown.length)} of ${count(rows.length)} rows.` : "";
    this.more.hidden = this.rows.length <= this.briefCount;
    this.more.textContent = this.#expanded ? "Show fewer rows" : "Show all rows";
  }

  light(lit) {
    for (const entry of this.shown) entry.row.classList.toggle("lit", isAbout(entry, lit));
  }
}

function isAbout(entry, ids) {
  return entry.ids.some((id) => ids.has(id));
}
