// Talking to the server, and showing what it said without losing the reader's place.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const NO_ANSWER = "Handshift is not answering. Start it again, and then try once more.";

export async function request(url, body) {
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  const options = body ? { method: "POST", body: JSON.stringify(body), headers } : { headers };
  const response = await fetch(url, options).catch(() => {
    throw new Error(body ? `That was not saved. ${NO_ANSWER}` : NO_ANSWER);
  });
  if (response.ok) return response;
  const { problem } = await response.json().catch(() => ({ problem: NO_ANSWER }));
  throw Object.assign(new Error(problem), { status: response.status });
}

export const post = async (url, body) => (await request(url, body)).json();

let fading;
// A failure stays until it is closed, and so does a chance to undo.
export function say(message, { bad = false, undo = null, stay = false } = {}) {
  const toast = document.getElementById("toast");
  const [words, undoButton, closeButton] = toast.children;
  words.textContent = message;
  toast.classList.toggle("shown", Boolean(message));
  toast.classList.toggle("bad", bad);
  undoButton.hidden = !undo;
  undoButton.onclick = undo;
  closeButton.hidden = !message;
  closeButton.onclick = () => say("");
  clearTimeout(fading);
  if (message && !(bad || undo || stay)) fading = setTimeout(() => say(""), 5000);
}

export function complain(form, message) {
  const place = form?.querySelector("[data-problem]");
  if (!place) return say(message, { bad: true });
  place.textContent = message;
  place.hidden = !message;
}

export const unsavedNotes = () =>
  all("[data-draft]").filter((field) => field.value.trim() !== field.defaultValue);

let latest = 0;
export async function redraw(from = document.activeElement) {
  const turn = ++latest;
  const html = await (await request(location.href)).text();
  if (turn !== latest) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [main, next] = [document, fresh].map((each) => each.querySelector("main"));
  const returnToPlace = rememberPlace(from);
  keepWorkInHand(next);
  main.replaceChildren(...next.childNodes);
  document.title = fresh.title;
  document.dispatchEvent(new Event("drawn"));
  returnToPlace();
}

// Notes that are being typed, and files that have been chosen, outlast a redrawing.
function keepWorkInHand(next) {
  for (const old of unsavedNotes()) {
    const field = all("[data-draft]", next).find((each) => each.dataset.draft === old.dataset.draft);
    if (!field || field.defaultValue === old.value.trim()) continue;
    field.value = old.value;
    field.closest("details")?.setAttribute("open", "");
    if (field.defaultValue !== old.defaultValue) {
      const other = Object.assign(document.createElement("p"), { className: "elsewhere" });
      other.textContent = `Saved elsewhere: ${field.defaultValue || "no note"}\nSaving yours replaces that.`;
      field.before(other);
    }
  }
  const forms = all("form[data-upload]", next);
  all("form[data-upload]").forEach((form, at) => {
    if (form.querySelector(".chosen li")) forms[at]?.replaceWith(form);
  });
}

const LANDMARKS = [".passage", ".findings li:has(.controls)", ".listing li", ".margin-notes"];

// A dismissed passage leaves its place to the next one, which is where the reader wants to be.
function rememberPlace(element) {
  const kind = LANDMARKS.find((each) => element?.closest(each));
  const landmarks = () => (kind ? all(kind) : []);
  const landmark = landmarks().find((each) => each.contains(element));
  const [at, top] = [landmarks().indexOf(landmark), landmark?.getBoundingClientRect().top];
  const wasInMain = document.querySelector("main").contains(element);
  const draft = element?.dataset?.draft;
  return () => {
    const now = landmarks()[at];
    if (now && !now.matches(".margin-notes")) scrollBy(0, now.getBoundingClientRect().top - top);
    const field = draft && all("[data-draft]").find((each) => each.dataset.draft === draft);
    const target = field || now?.querySelector(".controls, button") || document.querySelector("main");
    if (wasInMain) target.focus({ preventScroll: true });
  };
}

export async function follow(reply, from) {
  if (reply.go && reply.go !== location.pathname) {
    if (reply.said) sessionStorage.setItem("said", reply.said);
    return location.assign(reply.go);
  }
  await redraw(from);
  if (reply.said) say(reply.said);
}
