// Unsaved text is stored in the browser with its base version, so that a conflict is still detected later.
// Each page writes its own entry, so tabs never overwrite each other's drafts.
import { withStorage } from "./storage.js";

const form = document.querySelector("#editor");
const fields = ["#yaml", "#base", "#paste", "#cluster", "#note"].map((selector) => form.querySelector(selector));
const [yaml, base] = fields;
const [restoredNotice, draftList] = ["#restored", "#drafts"].map((selector) => document.querySelector(selector));
const keyPrefix = `draft ${form.dataset.key} `;
const createKey = () => keyPrefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
const readValues = () => fields.map((field) => field.value);
const parseRuleName = (baseValue) => baseValue.split(" ")[0];
const initialValues = readValues();
let ownKey = createKey();
let savedText = yaml.value;

export const hasUnsavedText = () => yaml.value !== savedText;

function saveDraft() {
  withStorage(() => {
    if (!hasUnsavedText()) return localStorage.removeItem(ownKey);
    localStorage.setItem(ownKey, JSON.stringify({ time: Date.now(), values: readValues() }));
    sessionStorage.setItem(keyPrefix, ownKey);
  });
}

// listOtherDrafts returns the drafts of other pages for this rule that differ from the editor's text, newest first.
function listOtherDrafts() {
  const keys = withStorage(() => Object.keys(localStorage).filter((key) => key.startsWith(keyPrefix) && key !== ownKey)) ?? [];
  return keys.map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) }))
    .filter(({ values: [text] }) => text !== savedText && text !== yaml.value)
    .toSorted((a, b) => b.time - a.time);
}

// markSaved records that the server has text, and deletes every draft with that text.
export function markSaved(text) {
  savedText = text;
  saveDraft();
  withStorage(() => {
    for (const [key, draft] of Object.entries(localStorage)) {
      if (key.startsWith(keyPrefix) && JSON.parse(draft).values[0] === text) localStorage.removeItem(key);
    }
  });
}

function setValues(values) {
  fields.forEach((field, i) => (field.value = values[i]));
  restoredNotice.hidden = !hasUnsavedText();
  form.dispatchEvent(new Event("restore"));
  yaml.dispatchEvent(new Event("input", { bubbles: true }));
  renderDraftList();
}

// openDraft moves draft to a new entry of this page. The editor's current text, if unsaved, remains in its old entry.
function openDraft(draft) {
  ownKey = createKey();
  localStorage.removeItem(draft.key);
  setValues(draft.values);
}

function renderDraftList() {
  const template = document.querySelector("#draft").content;
  draftList.replaceChildren(...listOtherDrafts().map((draft) => {
    const notice = template.cloneNode(true);
    const name = parseRuleName(draft.values[1]) || "a new rule";
    notice.querySelector("span").textContent = `There is another unsaved text for ${name}, from ${new Date(draft.time).toLocaleString()}.`;
    notice.querySelector("[data-action=open]").addEventListener("click", () => openDraft(draft));
    notice.querySelector("[data-action=delete]").addEventListener("click", () => {
      localStorage.removeItem(draft.key);
      renderDraftList();
    });
    return notice;
  }));
  draftList.hidden = !draftList.firstElementChild;
}

// restoreDraft opens this tab's draft for the opened variant, or else the newest one. With onlyOwn, it only lists those of other tabs.
export function restoreDraft({ onlyOwn }) {
  const candidates = listOtherDrafts().filter(({ values }) => parseRuleName(values[1]) === parseRuleName(base.value));
  const draft = candidates.find(({ key }) => key === sessionStorage.getItem(keyPrefix)) ?? (onlyOwn ? null : candidates[0]);
  if (draft) openDraft(draft);
  else renderDraftList();
}

form.addEventListener("input", saveDraft);
form.addEventListener("change", saveDraft);

document.querySelector("#discard").addEventListener("click", () => {
  setValues(initialValues.with(0, savedText));
  yaml.focus();
});

// If another tab takes or deletes this page's entry while this page is open, write it again. Sign-out clears the storage, for
// which the key is null.
addEventListener("storage", ({ key, newValue }) => {
  if (key === ownKey && newValue === null) saveDraft();
});
