const MOST_RINGS = 300;
const REACH = 4; // how far from a dot, in points, the pointer still finds it

// Picture is one panel of a figure, in which names can be pointed at and lit.
class Picture {
  #spots = null;
  #step = -1;

  constructor(element, focus) {
    this.element = element;
    this.svg = element.querySelector("svg");
    this.lights = this.svg.appendChild(svgElement("g", { class: "lights" }));
    element.tabIndex = 0;
    element.addEventListener("pointermove", (event) => focus.point(this.under(event)));
    element.addEventListener("pointerleave", () => focus.point([]));
    element.addEventListener("blur", () => focus.point([]));
    element.addEventListener("click", (event) => focus.toggle(this.under(event)));
    element.addEventListener("keydown", (event) => this.press(event, focus));
  }

  // A spot is four numbers: the name's, then x, y and radius in tenths of a point.
  get spots() {
    const parse = (text, isRow) => {
      const v = text?.split(" ").map(Number) ?? [];
      const spot = (i) => ({ id: v[i], x: v[i + 1] / 10, y: -v[i + 2] / 10, r: v[i + 3] / 10, isRow });
      return Array.from({ length: v.length / 4 }, (_, k) => spot(4 * k));
    };
    this.#spots ??= [...parse(this.element.dataset.spots, false), ...parse(this.element.dataset.rows, true)];
    return this.#spots;
  }

  has(ids) {
    return this.spots.some((spot) => ids.has(spot.id));
  }

  under(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    const inRow = this.spots.filter((spot) => spot.isRow && Math.abs(spot.y - at.y) < spot.r);
    let nearest = inRow.map((spot) => spot.id);
    let least = REACH;
    for (const spot of this.spots) {
      const distance = Math.hypot(spot.x - at.x, spot.y - at.y);
      const gap = Math.max(0, distance - spot.r) + distance / 100; // within two dots, the nearer centre wins
      if (!spot.isRow && gap < least) [least, nearest] = [gap, [spot.id]];
    }
    return nearest;
  }

  press(event, focus) {
    if (event.key === "Enter") focus.toggle(focus.pointed);
    const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const ids = [...new Set(this.spots.map((spot) => spot.id))];
    this.#step = (Math.max(this.#step + move, -1) + ids.length) % ids.length;
    focus.announce(ids[this.#step]);
  }

  light(lit, labelled) {
    this.lights.replaceChildren();
    if (!lit.size || !isShown(this.element)) return;
    const width = this.svg.viewBox.baseVal.width;
    const spots = this.spots.filter((spot) => lit.has(spot.id));
    spots.sort((a, b) => labelled.has(b.id) - labelled.has(a.id));
    for (const { id, x, y, r, isRow } of spots.slice(0, MOST_RINGS).reverse()) {
      if (isRow) {
        this.lights.append(svgElement("rect", { x: 0, y: y - r, width, height: 2 * r })); // the row has its name
        continue;
      }
      this.lights.append(svgElement("circle", { cx: x, cy: y, r: r + 2 }));
      if (!labelled.has(id)) continue;
      const [side, anchor] = x < width / 2 ? [1, "start"] : [-1, "end"];
      this.lights.append(svgElement("text", { x: x + side * (r + 5), y: y + 2.5, "text-anchor": anchor }, names[id]));
    }
  }
}
