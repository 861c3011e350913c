// This file comes last: it sets the page going, and keeps the open panel and the address in step.
const lighting = new Focus();
const views = all(".picture[data-spots], .picture[data-rows], .table").map((part) =>
  part.matches(".table") ? new Table(part, lighting) : new Picture(part, lighting),
);
const tables = views.filter((view) => view instanceof Table);
lighting.views = views;

for (const figure of all("figure")) addSaveButtons(figure, { svg: () => svgOf(figure), png: () => pngOf(figure) });
for (const table of tables) addSaveButtons(table.element, { csv: () => csvOf(table) });

function refresh() {
  for (const table of tables) table.fit();
  lighting.refresh();
}

// reveal unfolds what holds a part of the page, and chooses its panel from its section's list.
function reveal(part) {
  for (const details of all("details")) details.open ||= details.contains(part);
  const panel = part.closest(".section > .panel");
  const list = panel?.parentElement.querySelector("select");
  if (list) {
    list.value = panel.id;
    for (const other of all(".panel", panel.parentElement)) other.hidden = other !== panel;
  }
  refresh();
}

// choose also puts the choice in the address, so that Back, a reload or a copied link returns to it.
function choose(part) {
  history.replaceState(null, "", `#${part.closest("[id]").id}`);
  reveal(part);
}

function goTo(part) {
  choose(part);
  part.scrollIntoView();
  lighting.refresh();
}

function followAddress() {
  const part = document.getElementById(location.hash.slice(1));
  if (!part) return;
  reveal(part);
  part.scrollIntoView();
}

for (const list of all("select")) list.addEventListener("change", () => choose(document.getElementById(list.value)));
for (const details of all("details")) details.addEventListener("toggle", refresh);
addEventListener("resize", refresh);
addEventListener("hashchange", () => followAddress());
document.querySelector("main").addEventListener("click", (event) => {
  if (event.target.hash === location.hash) followAddress(); // the address will not change, and so not tell
});
addEventListener("beforeprint", () => {
  for (const notices of all("aside details")) notices.open = true;
  const folded = all(".section:not([open]) > summary").map((summary) => summary.textContent);
  document.getElementById("folded").textContent = folded.length ? `Folded, and not printed: ${folded.join("; ")}.` : "";
});
refresh();
followAddress();
