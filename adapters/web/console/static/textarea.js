// The rule's text is a plain textarea, so Tab moves the focus. An invisible copy behind it shows the
// line numbers and error marks, and determines the height of the textarea.
const yaml = document.querySelector("#yaml");
const lines = document.querySelector("#lines");
const toolbar = document.querySelector(".toolbar");

export function renderLines() {
  lines.replaceChildren(...yaml.value.split("\n").map((textContent) => Object.assign(document.createElement("div"), { textContent })));
}

export function markErrorLines(numbers) {
  [...lines.children].forEach((line, i) => line.classList.toggle("has-error", numbers.includes(i + 1)));
  yaml.ariaInvalid = numbers.length > 0;
}

export function goToLine(number) {
  const start = yaml.value.split("\n", number - 1).reduce((length, line) => length + line.length + 1, 0);
  const firstWord = start + yaml.value.slice(start).match(/^ */)[0].length;
  yaml.focus({ preventScroll: true });
  yaml.setSelectionRange(firstWord, firstWord);
  lines.children[number - 1]?.scrollIntoView({ block: "center" });
}

// replaceText edits only the range in which text differs, so that the caret stays at the same character.
export function replaceText(text) {
  const old = yaml.value;
  const maxLength = Math.min(old.length, text.length);
  let [prefixLength, suffixLength] = [0, 0];
  while (prefixLength < maxLength && old[prefixLength] === text[prefixLength]) prefixLength++;
  while (prefixLength + suffixLength < maxLength && old.at(-1 - suffixLength) === text.at(-1 - suffixLength)) suffixLength++;
  yaml.setRangeText(text.slice(prefixLength, text.length - suffixLength), prefixLength, old.length - suffixLength, "preserve");
  renderLines();
}

// measureCaretBottom returns the viewport coordinate of the lower edge of the caret.
function measureCaretBottom() {
  const offset = yaml.selectionDirection === "backward" ? yaml.selectionStart : yaml.selectionEnd;
  const linesBefore = yaml.value.slice(0, offset).split("\n");
  const line = lines.children[linesBefore.length - 1];
  const range = new Range();
  if (line.firstChild) range.setStart(line.firstChild, linesBefore.at(-1).length);
  return (range.getClientRects()[0] ?? line.getBoundingClientRect()).bottom;
}

// The browser scrolls the caret into the viewport, but ignores the sticky toolbar that covers its lower edge.
export function scrollCaretAboveToolbar() {
  const margin = 12;
  if (document.activeElement !== yaml) return;
  const overlap = measureCaretBottom() + margin - toolbar.getBoundingClientRect().top;
  if (overlap > 0) scrollBy(0, overlap);
}

new ResizeObserver(() => {
  document.documentElement.style.scrollPaddingBottom = `${toolbar.offsetHeight}px`;
  if (measureCaretBottom() <= innerHeight) scrollCaretAboveToolbar(); // unless the user has scrolled away from the caret
}).observe(toolbar);

yaml.addEventListener("input", () => {
  renderLines();
  scrollCaretAboveToolbar();
});

yaml.addEventListener("keydown", (event) => {
  if (/^(Arrow|Page|End)/.test(event.key)) requestAnimationFrame(scrollCaretAboveToolbar);
  if (event.key !== "Enter" || event.isComposing) return;
  const [indent] = yaml.value.slice(0, yaml.selectionStart).split("\n").at(-1).match(/^(- )? */);
  // Unlike setting the value, this can be undone.
  if (document.execCommand("insertText", false, `\n${" ".repeat(indent.length)}`)) event.preventDefault();
});
