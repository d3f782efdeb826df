import "./clicks.js";
import { replaceContent, fetchPage, debounce } from "./requests.js";

document.querySelector("#sign-in")?.submit();

// Delete the editor's drafts, which the next user of this browser must not see.
document.querySelector("#sign-out")?.addEventListener("submit", () => localStorage.clear());

const search = document.querySelector("#search");
if (search) {
  const [ruleCount, results] = document.querySelectorAll("#rule-count, #results");
  const refresh = debounce(async (signal) => {
    const url = `?${new URLSearchParams(new FormData(search))}`;
    const { page } = await fetchPage(url, { signal });
    signal.throwIfAborted();
    replaceContent(ruleCount, page);
    replaceContent(results, page);
    history.replaceState(null, "", url);
  }, (error) => (ruleCount.textContent = error.message));
  search.addEventListener("input", () => refresh());
}
