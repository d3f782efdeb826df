// The scope controls edit the keys `clusters` and `expires` of the rule's text, and follow that text.
import { postForm } from "./requests.js";
import { replaceText } from "./textarea.js";

const form = document.querySelector("#editor");
const [yaml, controls] = ["#yaml", "#scope"].map((selector) => form.querySelector(selector));

// changedKeys holds the names of the controls whose value is not in the text yet.
const changedKeys = new Set();
let inputCount = 0;

form.addEventListener("input", ({ target }) => {
  inputCount++;
  if (controls.contains(target)) changedKeys.add(target.name);
});

export const hasUnappliedScope = () => changedKeys.size > 0;

export const discardUnappliedScope = () => changedKeys.clear();

// applyScope writes the changed controls into the text. If the text does not parse, it returns the server's error message.
export async function applyScope(signal) {
  while (hasUnappliedScope()) {
    const inputCountBefore = inputCount;
    const { response, page } = await postForm(form, "/console/scope", { signal, fields: [...changedKeys].map((key) => ["changed", key]) });
    signal?.throwIfAborted();
    if (inputCount !== inputCountBefore || !hasUnappliedScope()) continue; // the response is for an outdated form
    if (!response.ok) return page.body.firstElementChild;
    changedKeys.clear();
    replaceText(page.getElementById("yaml").value);
    yaml.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return null;
}

// updateScopeControls sets the controls from a preview of the text. They are disabled for a text with several rules.
export function updateScopeControls(page) {
  const scope = page.getElementById("scope")?.dataset;
  if (!scope || hasUnappliedScope()) return;
  controls.disabled = scope.ruleCount > 1;
  for (const checkbox of controls.querySelectorAll("[name=clusters]")) checkbox.checked = scope.clusters.split(" ").includes(checkbox.value);
  if (form.expires.value.trim() !== scope.expires) form.expires.value = scope.expires;
}
