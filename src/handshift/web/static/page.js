// Talking to the server, and showing what it said without losing the reader's place.

import { all, carryOver } from "./in-hand.js";

export { all };

const UNREACHED = "Handshift could not be reached.";
const GO_ON = "This tab then carries on, and keeps what you typed.";
const STOPPED = `Handshift is not answering. If it has stopped, start it again, as you did before. ${GO_ON}`;
const RESTARTED = `Handshift has been started again. Open the link from its window in a new tab of this browser. ${GO_ON}`;
const connection = document.getElementById("connection");

export const isCutOff = () => Boolean(connection.textContent);

// No status means no answer. A new start has a new token, so it refuses this tab with 403.
export function noteConnection(status) {
  const words = !status ? STOPPED : status === 403 ? RESTARTED : "";
  if (connection.textContent !== words) connection.textContent = words;
  return !words;
}

async function reach(url, options = {}) {
  const response = await fetch(url, options).catch(() => null);
  if (noteConnection(response?.status)) return response;
  throw new Error(options.body ? `That was not saved. ${UNREACHED}` : UNREACHED);
}

export async function request(url, body) {
  const headers = { Accept: "application/json", "Content-Type": "application/json" };
  const response = await reach(url, body ? { method: "POST", body: JSON.stringify(body), headers } : { headers });
  if (response.ok) return response;
  const { problem } = await response.json().catch(() => ({ problem: UNREACHED }));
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
  all("[data-draft]").filter((field) => field.value.trim() !== field.defaultValue.trim());

let opener;
// Gives the dialog's form. `role` is the box that a file is in now, and so cannot move to.
export function openDialog(id, { body = "{}", about, role } = {}) {
  const dialog = document.getElementById(id).content.firstElementChild.cloneNode(true);
  const form = dialog.querySelector("form");
  form.dataset.body = body;
  for (const place of all("[data-about]", dialog)) place.textContent = about;
  all("[name=role]", form).find((each) => each.value === role)?.closest("label").remove();
  dialog.onclose = () => closeDialog(dialog);
  opener = document.activeElement;
  document.body.append(dialog);
  dialog.showModal();
  return form;
}

export function closeDialog(dialog) {
  if (!dialog?.isConnected) return;
  dialog.remove();
  opener?.focus({ preventScroll: true });
}

let latest = 0;
// A page that says that its subject is gone is drawn like any other, so that typed text stays.
export async function redraw(from) {
  const turn = ++latest;
  const html = await (await reach(location.href)).text();
  if (turn !== latest) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const main = document.querySelector("main");
  const next = document.adoptNode(fresh.querySelector("main"));
  const focused = document.activeElement;
  const { selectionStart, selectionEnd, selectionDirection, scrollTop } = focused;
  const wasInMain = main.contains(focused);
  const returnToPlace = rememberPlace(from?.isConnected ? from : focused);
  const find = carryOver(main, next);
  main.replaceChildren(...next.childNodes);
  document.title = fresh.title;
  document.dispatchEvent(new Event("drawn"));
  returnToPlace();
  opener = find(opener) ?? main;
  const twin = wasInMain && find(focused);
  if (!twin) return;
  twin.focus({ preventScroll: true });
  if (Number.isInteger(selectionStart)) twin.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
  twin.scrollTop = scrollTop;
}

const LANDMARKS = [".passage", ".findings li:has(.controls)", ".listing li", ".margin-notes"];

// A dismissed passage leaves its place to the next one, which is where the reader wants to be.
function rememberPlace(element) {
  const kind = LANDMARKS.find((each) => element?.closest(each));
  const landmarks = () => (kind ? all(kind) : []);
  const landmark = landmarks().find((each) => each.contains(element));
  const [at, top] = [landmarks().indexOf(landmark), landmark?.getBoundingClientRect().top];
  const wasInMain = document.querySelector("main").contains(element);
  return () => {
    const now = landmarks()[at];
    if (now && !now.matches(".margin-notes")) scrollBy(0, now.getBoundingClientRect().top - top);
    const target = now?.querySelector(".controls, button") || document.querySelector("main");
    if (wasInMain) target.focus({ preventScroll: true });
  };
}

export async function follow(reply, from) {
  if (reply.go && reply.go !== location.pathname) {
    if (reply.said) sessionStorage.setItem("said", reply.said);
    return location.assign(reply.go);
  }
  closeDialog(from.closest("dialog"));
  await redraw(from);
  if (reply.said) say(reply.said);
}
