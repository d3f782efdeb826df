const debounceMilliseconds = 200;

// fetchPage returns the response and its parsed body. The message of an error that it throws is for the user.
export async function fetchPage(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("whybot is not responding. Try again in a moment; nothing that you typed is lost.");
  });
  if (response.status === 401) {
    throw new Error("Your session has ended. Get a link with /whybot console, open it in another tab, and try again here.");
  }
  const body = await response.text();
  if (!response.headers.get("Content-Type")?.startsWith("text/html") || response.status >= 500) throw new Error(body);
  const page = new DOMParser().parseFromString(body, "text/html");
  if (response.status === 404) throw new Error(page.querySelector("main p")?.textContent);
  return { response, page };
}

// postForm is fetchPage for the fields of form, with fields as additional [name, value] pairs.
export function postForm(form, url, { submitter, signal, fields = [] }) {
  return fetchPage(url, { method: "POST", body: new URLSearchParams([...new FormData(form, submitter), ...fields]), signal });
}

// debounce returns a function that runs task after delay.
// Each call aborts the previous one, so that a late response never replaces a newer one.
export function debounce(task, onError) {
  let controller;
  return (delay = debounceMilliseconds) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    setTimeout(() => signal.aborted || task(signal).catch((error) => signal.aborted || onError(error)), delay);
  };
}

// replaceContent copies the content of the element with the same id from page.
// It skips identical content, which a screen reader would announce again.
export function replaceContent(element, page) {
  const source = page.getElementById(element.id);
  if (source.innerHTML !== element.innerHTML) element.replaceChildren(...source.childNodes);
}
