// What buttons, forms and links do. The pages say it in data attributes.

import { all, closeDialog, complain, follow, isCutOff, openDialog, post, redraw, request, say, unsavedNotes } from "./page.js";
import "./lists.js";
import "./uploading.js";

const POLL_MILLISECONDS = 600;

async function whileBusy(element, work) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    if (error.status === 409) await redraw(element).catch(() => {});
    complain(element.closest("form"), error.message);
  } finally {
    element.ariaBusy = null;
  }
}

async function decide(change, from, canBeUndone = true) {
  const job = location.pathname.split("/").slice(0, 3).join("/");
  const reply = await post(`${job}/decide`, change);
  // What was sent is no longer work in hand. The page may have been redrawn in the meantime.
  for (const field of all("form[data-decide] :is(input, textarea)")) {
    const sent = { ...JSON.parse(field.form.dataset.decide), [field.name]: field.value };
    if (["kind", "subject", "value"].every((key) => sent[key] === change[key])) field.defaultValue = field.value;
  }
  await redraw(from);
  const place = document.activeElement;
  const undo = ({ target }) => whileBusy(target, () => decide(reply.undo, place, false));
  say(canBeUndone ? reply.said : "Undone.", { undo: canBeUndone && undo });
}

// Fetched first, so that a long wait or a failure can be shown on the page.
async function download(link) {
  say("Preparing the download…", { stay: true });
  const response = await request(link.href);
  const name = response.headers.get("Content-Disposition").split("''")[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  say("It is in your browser’s downloads.");
}

function closeMenus(except) {
  for (const menu of all(".menu[open]").filter((each) => each !== except)) {
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}

document.addEventListener("click", (event) => {
  closeMenus(event.target.closest("summary")?.parentElement);
  const element = event.target.closest("button, a");
  const data = element?.dataset ?? {};
  // The second click of a double-click would land on the next passage, or on Undo.
  if (data.decide && event.detail < 2) whileBusy(element, () => decide(JSON.parse(data.decide), element));
  if (data.post) whileBusy(element, async () => follow(await post(data.post, JSON.parse(data.body)), element));
  if (data.open) openDialog(data.open, data);
  if ("close" in data) closeDialog(element.closest("dialog"));
  if ("download" in data) {
    event.preventDefault();
    whileBusy(element, () => download(element));
  }
});

document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus());

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const fields = Object.fromEntries(new FormData(form));
  for (const box of all("[data-flag]", form)) fields[box.name] = box.checked;
  const { decide: change, post: url, body } = form.dataset;
  if (change) whileBusy(form, () => decide({ ...JSON.parse(change), ...fields }, form));
  if (url) whileBusy(form, async () => follow(await post(url, { ...JSON.parse(body), ...fields }), form));
});

addEventListener("beforeunload", (event) => unsavedNotes().length && event.preventDefault());
// A page that comes back from the browser's memory may be from before a decision.
addEventListener("pageshow", (event) => event.persisted && location.reload());

async function showProgress(place) {
  const write = (name, text) => all(`[data-${name}]`, place).forEach((each) => (each.textContent = text));
  try {
    const now = await (await request(place.dataset.progress)).json();
    if (now.state !== "waiting") return await redraw();
    write("stage", now.stage);
    write("left", now.left);
    if (now.fraction) all("progress", place).forEach((bar) => (bar.value = now.fraction));
  } catch (error) {
    if (error.status === 404) return redraw().catch(() => {});
    write("stage", "Waiting for Handshift to answer");
    write("left", "");
  }
}

async function poll() {
  if (isCutOff()) await request("/alive").catch(() => {});
  await Promise.all(all("[data-progress]").map(showProgress));
  setTimeout(poll, POLL_MILLISECONDS);
}

poll();
say(sessionStorage.getItem("said") ?? "");
sessionStorage.removeItem("said");
