import "./clicks.js";

const instanceID = document.querySelector("#instance").value;
const composer = document.querySelector("#composer");
const threads = document.querySelector("#threads");
const errorMessage = document.querySelector("#error");

// updateThreads replaces only the elements that differ in page, to preserve the focus and a partly edited rule.
function updateThreads(page) {
  for (const message of threads.querySelectorAll(".message")) {
    if (!page.getElementById(message.id)) message.remove();
  }
  let lastChanged;
  for (const element of page.querySelectorAll(".thread, .thread > *")) {
    const existing = document.getElementById(element.id);
    if (existing && existing.dataset.revision === element.dataset.revision) continue;
    const hadFocus = existing?.contains(document.activeElement);
    if (existing) existing.replaceWith(element);
    else if (element.matches(".thread")) threads.append(element);
    else document.getElementById(element.parentElement.id).lastElementChild.before(element);
    if (hadFocus) element.focus({ preventScroll: true });
    element.querySelector("textarea")?.focus();
    lastChanged = element;
  }
  lastChanged?.scrollIntoView({ block: "nearest" });
}

// postForm reports whether the request succeeded. The server escapes the HTML in its response.
async function postForm(url, fields) {
  try {
    const body = new URLSearchParams(fields);
    body.set("instance", instanceID);
    const response = await fetch(url, { method: "POST", body });
    const text = await response.text();
    errorMessage.textContent = response.ok ? "" : text;
    if (!response.ok) return false;
    const page = new DOMParser().parseFromString(text, "text/html");
    if (page.getElementById("instance").value === instanceID) updateThreads(page);
    else location.reload(); // the demo was restarted, and the new page shows this message
    return true;
  } catch {
    errorMessage.textContent = "The demo has stopped. Start it again with: whybot demo";
    return false;
  }
}

// selectThread makes the composer post to the thread id, or to the channel if id is empty.
function selectThread(id) {
  composer.thread.value = id;
  document.querySelector("#replying").hidden = !id;
  for (const thread of threads.children) thread.classList.toggle("selected", thread.id === `thread-${id}`);
}

addEventListener("click", ({ target: { dataset } }) => {
  if (dataset.text) {
    selectThread("");
    postForm("/messages", { text: dataset.text, cluster: dataset.cluster ?? "" });
  } else if (dataset.thread !== undefined) {
    selectThread(dataset.thread);
    composer.text.focus();
  }
});

addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const fields = new FormData(form, event.submitter);
  if (form === composer) {
    composer.text.value = "";
    if (!(await postForm(form.action, fields))) composer.text.value ||= fields.get("text");
  } else if (!form.ariaBusy) { // a second click before the response would act on a reply that is not shown yet
    form.ariaBusy = "true";
    await postForm(form.action, fields);
    form.ariaBusy = null;
  }
});

composer.text.addEventListener("keydown", (event) => {
  if (event.key === "Escape") selectThread("");
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    composer.requestSubmit();
  }
});

threads.lastElementChild.scrollIntoView({ block: "end" });
