// Every node and version has a number, its place in `names`. Pictures list where
// they drew each (data-spots, data-rows), and table rows which they are about (data-names).
const names = JSON.parse(document.getElementById("names").textContent);

const alphabet = [..."abcdefghijklmnopqrstuvwxyz"];
const plainSpellings = [...alphabet, ...alphabet.flatMap((first) => alphabet.map((second) => first + second))];
const byBaseLetter = new Intl.Collator("en", { sensitivity: "base" });
const plainLetters = new Map();

// plainLetter spells a letter such as ł, ø or æ as a dictionary sorts it.
function plainLetter(letter) {
  if (!plainLetters.has(letter)) {
    plainLetters.set(letter, plainSpellings.find((plain) => byBaseLetter.compare(letter, plain) === 0) ?? letter);
  }
  return plainLetters.get(letter);
}

// fold removes what a search ignores: case, accents, apostrophes, stops, and the kind of space or dash.
function fold(text) {
  return text
    .normalize("NFKD")
    .toUpperCase() // which also makes one letter of ı and i, and ss of ß
    .toLowerCase()
    .replace(/[\p{M}\p{Quotation_Mark}ʼʻ`.,]/gu, "")
    .replace(/(?![a-z])\p{Script=Latin}/gu, plainLetter)
    .replace(/[\s_\p{Dash}]+/gu, " ")
    .trim();
}

let foldedNames = null;

// matches returns the numbers of the names that hold a text, or null for an empty search.
function matches(text) {
  const query = fold(text);
  if (!query) return null;
  foldedNames ??= names.map(fold);
  return foldedNames.flatMap((name, id) => (name.includes(query) ? [id] : []));
}
