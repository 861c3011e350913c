const MOST_LABELS = 6;
const MOST_PLACES = 6;

// Focus is the names that are lit: those under the pointer, and those that were searched for or clicked.
class Focus {
  pointed = [];
  found = null; // a set of numbers; null without a search
  views = []; // the pictures and the tables
  search = document.getElementById("search");
  status = document.getElementById("status");

  constructor() {
    this.search.hidden = false;
    this.search.addEventListener("input", () => this.find(matches(this.search.value)));
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") {
        this.clear();
      } else if (event.key === "/" && event.target !== this.search) {
        event.preventDefault();
        this.search.focus({ preventScroll: true });
      }
    });
  }

  point(ids) {
    if (String(ids) === String(this.pointed)) return;
    this.pointed = ids;
    if (!this.found) this.status.textContent = "";
    this.light();
  }

  // announce points at a name and says it, for those who use a keyboard or a screen reader.
  announce(id) {
    this.point([id]);
    this.status.textContent = names[id];
  }

  // toggle keeps a name lit, as if it had been searched for, or puts it out if it already is.
  toggle(ids) {
    if (!ids.length) return;
    if (ids.some((id) => this.found?.has(id))) {
      this.pointed = [];
      this.clear();
      return;
    }
    this.search.value = names[ids[0]];
    this.find(ids.slice(0, 1));
  }

  clear() {
    this.search.value = "";
    this.find(null);
  }

  find(ids) {
    this.found = ids && new Set(ids);
    const query = this.search.value.trim();
    for (const view of this.views) view.filter?.(this.found, query);
    document.getElementById("marked").textContent = ids?.length ? `Names that match “${query}” are marked.` : "";
    this.refresh();
  }

  // refresh follows a change of what is found, or of what is open.
  refresh() {
    this.status.replaceChildren(...(this.found ? this.describeSearch() : []));
    this.light();
  }

  light() {
    const lit = new Set([...this.pointed, ...(this.found ?? [])]);
    const labelled = lit.size <= MOST_LABELS ? lit : new Set(this.pointed);
    for (const view of this.views) view.light(lit, labelled);
  }

  // describeSearch says what matches and, if that cannot be seen, where it is.
  describeSearch() {
    const holders = this.views.filter((view) => view.has(this.found)).map((view) => view.element);
    if (!holders.length) return ["No name matches."];
    const [first] = this.found;
    const subject = this.found.size === 1 ? names[first] : `${count(this.found.size)} names match`;

    const panelOf = (holder) => holder.closest(".panel");
    const panels = new Set(holders.map(panelOf));
    const open = document.querySelector("#details[open] > .panel:not([hidden])");
    const inOthers = holders.filter((holder) => holder.closest("#details"));
    if (open && isOnScreen(open) && !panels.has(open) && inOthers.length) {
      return [`${subject}: not in this comparison, but in`, ...placeLinks(inOthers)];
    }
    return holders.some(isOnScreen) ? [subject] : [`${subject}: found in`, ...placeLinks(holders)];
  }
}

// placeLinks leads to the first of some pictures and tables in each panel.
function placeLinks(holders) {
  const firsts = new Map();
  for (const holder of holders) {
    const panel = holder.closest(".panel");
    if (!firsts.has(panel)) firsts.set(panel, holder);
  }
  const links = [...firsts].slice(0, MOST_PLACES).map(([panel, holder]) => {
    const onclick = (event) => {
      event.preventDefault();
      goTo(holder);
    };
    return element("a", { href: `#${panel.closest("[id]").id}`, onclick }, panel.dataset.title);
  });
  return firsts.size > links.length ? [...links, `and ${count(firsts.size - links.length)} more`] : links;
}
