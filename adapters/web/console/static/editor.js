import { hasUnsavedText, markSaved, restoreDraft } from "./drafts.js";
import { debounce, postForm, replaceContent } from "./requests.js";
import { applyScope, discardUnappliedScope, hasUnappliedScope, updateScopeControls } from "./scope.js";
import { withStorage } from "./storage.js";
import { goToLine, markErrorLines, renderLines, scrollCaretAboveToolbar } from "./textarea.js";

const form = document.querySelector("#editor");
const [yaml, checks, outcome, preview] = ["#yaml", "#checks", "#outcome", "#preview"].map((id) => form.querySelector(id));
const savedNotice = document.querySelector("#saved");
const viewStateKey = "editor view";

function showNotice(container, textContent, kind = "") {
  container.replaceChildren(Object.assign(document.createElement("p"), { textContent, className: `notice ${kind}` }));
}

const refreshPreview = debounce(async (signal) => {
  const scopeError = await applyScope(signal);
  const { page } = await postForm(form, "/console/preview", { signal });
  signal.throwIfAborted();
  if (scopeError) checks.replaceChildren(scopeError);
  else replaceContent(checks, page);
  updateScopeControls(page);
  markErrorLines([...checks.querySelectorAll(".error [data-line]")].map((button) => Number(button.dataset.line)));
  // While the rule does not compile, the last preview stays, greyed.
  if (preview.classList.toggle("stale", !page.getElementById("preview"))) return;
  for (const details of preview.querySelectorAll("details")) page.getElementById(details.id)?.toggleAttribute("open", details.open);
  replaceContent(preview, page);
}, (error) => {
  showNotice(checks, error.message, "error");
  preview.classList.add("stale");
});

// A save loads the rule's page again. The view state carries the focus, the caret, the scroll position and the paste across.
function saveViewState() {
  const { id, name, value, selectionStart, selectionEnd } = document.activeElement;
  const selector = id ? `#${id}` : `#editor [name="${name}"]${name === "clusters" ? `[value="${value}"]` : ""}`;
  const state = { selector, selectionStart, selectionEnd, scrollY, paste: form.paste.value, cluster: form.cluster.value };
  withStorage(() => sessionStorage.setItem(viewStateKey, JSON.stringify(state)));
}

function restoreViewState() {
  const state = withStorage(() => JSON.parse(sessionStorage.getItem(viewStateKey)));
  withStorage(() => sessionStorage.removeItem(viewStateKey));
  if (!state || !savedNotice) return;
  checks.before(savedNotice); // the top of the page may be out of view
  [form.paste.value, form.cluster.value] = [state.paste, state.cluster];
  const focused = document.querySelector(state.selector) ?? yaml;
  focused.focus({ preventScroll: true });
  if (Number.isInteger(state.selectionStart)) focused.setSelectionRange(state.selectionStart, state.selectionEnd);
  scrollTo(0, state.scrollY);
  scrollCaretAboveToolbar();
}

// submitForm reports whether it has started to load another page.
async function submitForm(submitter) {
  // The submitter may be in the outcome, together with hidden fields, so it stays until the response replaces it.
  if (!outcome.contains(submitter)) showNotice(outcome, submitter.id === "backtest" ? "Running the backtest…" : "Saving…");
  const scopeError = await applyScope();
  if (scopeError) {
    outcome.replaceChildren(scopeError);
    return false;
  }
  const sentText = yaml.value;
  const { response, page } = await postForm(form, submitter.getAttribute("formaction") ?? form.action, { submitter });
  if (response.redirected || page.querySelector("[data-stored]")) markSaved(sentText);
  if (response.redirected) {
    saveViewState();
    location.assign(response.url);
  } else {
    outcome.replaceChildren(...page.body.childNodes);
  }
  return response.redirected;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (yaml.readOnly) return;
  yaml.readOnly = true; // so that the result matches the visible text, and a second submit is ignored
  if (await submitForm(event.submitter).catch((error) => showNotice(outcome, error.message, "error"))) return;
  yaml.readOnly = false;
  outcome.scrollIntoView({ block: "nearest" });
});

// The back button may show this page again from the browser's cache.
addEventListener("pageshow", () => (yaml.readOnly = false));

form.addEventListener("restore", discardUnappliedScope);

form.addEventListener("input", ({ target }) => {
  if (target.name !== "note") refreshPreview();
  if (!target.matches("#yaml, #scope *")) return;
  if (form.contains(savedNotice)) savedNotice.remove();
  if (!outcome.querySelector("#conflict")) outcome.replaceChildren();
});

document.querySelector("main").addEventListener("click", ({ target }) => {
  if (target.dataset.line) goToLine(Number(target.dataset.line));
});

addEventListener("keydown", (event) => {
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit(form.querySelector("#save"));
  }
});

addEventListener("beforeunload", (event) => {
  if (hasUnsavedText() || hasUnappliedScope()) event.preventDefault();
});

renderLines();
restoreDraft({ onlyOwn: savedNotice !== null });
restoreViewState();
refreshPreview(0);
