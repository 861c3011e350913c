const PNG_DOTS_PER_POINT = 600 / 72;

function download(name, blob) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// wholeFigure puts a figure's panels two in a row, as the svg report does, and leaves out what is lit.
function wholeFigure(figure) {
  const panels = all(".picture > svg", figure);
  const { width, height } = panels[0].viewBox.baseVal;
  const parts = panels.map((panel, i) => {
    const copy = panel.cloneNode(true);
    copy.querySelector(".lights")?.remove();
    const place = { x: width * (i % 2), y: height * Math.floor(i / 2), width, height };
    for (const [name, value] of Object.entries(place)) copy.setAttribute(name, value.toFixed(2));
    return copy;
  });
  const across = (width * Math.min(2, panels.length)).toFixed(2);
  const down = (height * Math.ceil(panels.length / 2)).toFixed(2);
  const paper = svgElement("rect", { width: across, height: down, fill: "#fff" });
  const size = { width: `${across}pt`, height: `${down}pt`, viewBox: `0 0 ${across} ${down}` };
  return { text: new XMLSerializer().serializeToString(svgElement("svg", size, paper, ...parts)), across, down };
}

function svgOf(figure) {
  return new Blob([wholeFigure(figure).text], { type: "image/svg+xml" });
}

async function pngOf(figure) {
  const { text, across, down } = wholeFigure(figure);
  const image = element("img", { src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}` });
  await image.decode();
  const canvas = element("canvas", { width: across * PNG_DOTS_PER_POINT, height: down * PNG_DOTS_PER_POINT });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

// csvText keeps a text from being run as a formula by a spreadsheet.
function csvText(text) {
  const plain = text.replaceAll("\u00a0", " ").replace(/^\s*[=+\-@]/, "'$&");
  return `"${plain.replaceAll('"', '""')}"`;
}

// csvCell gives a number unrounded, and a missing one as nothing. An interval, of two numbers, stays a text.
function csvCell(cell) {
  const isNumber = "v" in cell.dataset && !/\sto\s/.test(cell.textContent);
  return isNumber ? cell.dataset.v : csvText(cell.textContent);
}

// csvOf has every row, in the order on view. The byte order mark tells Excel that it is UTF-8.
function csvOf(table) {
  const lines = [table.headings.map(csvText), ...table.rows.map(({ row }) => [...row.cells].map(csvCell))];
  return new Blob(["\ufeff", ...lines.map((cells) => `${cells.join(",")}\r\n`)], { type: "text/csv" });
}

// addSaveButtons takes, for each format, the function that makes the file.
function addSaveButtons(block, formats) {
  const buttons = Object.entries(formats).map(([format, make]) => {
    const save = async () => download(`${block.dataset.file}.${format}`, await make());
    return button(format.toUpperCase(), save, format);
  });
  const controls = element("span", { className: "controls" }, "Save as", ...buttons);
  block.querySelector("figcaption, .caption").append(" ", controls);
}
