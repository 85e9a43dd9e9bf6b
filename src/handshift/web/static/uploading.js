// Choosing or dropping files and folders, and sending them to the server one by one.

import { NO_ANSWER, all, complain, follow, post } from "./page.js";

const MOST_LISTED = 5;
// For each place to drop files, what it holds: [{ label, files: [{ name, file }] }].
const held = new WeakMap();
const isHidden = (name) => name.split("/").some((part) => part.startsWith("."));
let copying = false;

function hold(zone, files) {
  const isForOne = !zone.querySelector("[multiple]");
  files = files.filter(({ name }) => !isHidden(name));
  complain(zone.closest("form"), "");
  if (!files.length) return complain(zone.closest("form"), "There are no files in that.");
  if (isForOne && files.length > 1) return complain(zone.closest("form"), "Choose just one file here.");
  const groups = new Map();
  for (const each of files) {
    const top = each.name.split("/")[0];
    groups.set(top, groups.get(top) ?? []).get(top).push(each);
  }
  const labelled = [...groups].map(([top, inside]) => ({
    label: inside[0].name === top ? top : `${top} (folder, ${inside.length} ${inside.length > 1 ? "files" : "file"})`,
    files: inside,
  }));
  const added = labelled.length > MOST_LISTED ? [{ label: `${files.length} files`, files }] : labelled;
  list(zone, isForOne ? added : [...(held.get(zone) ?? []), ...added]);
}

function list(zone, groups) {
  held.set(zone, groups);
  const items = groups.map((group) => {
    const [item, name, button] = ["li", "bdi", "button"].map((tag) => document.createElement(tag));
    name.textContent = group.label;
    Object.assign(button, { type: "button", className: "button small bare", textContent: "Remove" });
    button.ariaLabel = `Remove ${group.label}`;
    button.onclick = () => {
      list(zone, groups.filter((each) => each !== group));
      zone.querySelector("input").focus();
    };
    item.append(name, button);
    return item;
  });
  zone.querySelector(".chosen").replaceChildren(...items);
}

async function filesUnder(entry) {
  const promised = (call) => new Promise((resolve, reject) => call(resolve, reject));
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await promised(entry.file.bind(entry)) }];
  const [reader, found] = [entry.createReader(), []];
  // A reader gives a hundred entries at a time.
  for (let some; (some = await promised(reader.readEntries.bind(reader))).length; ) {
    for (const each of some) found.push(...(await filesUnder(each)));
  }
  return found;
}

function chosenIn(zone) {
  const files = (held.get(zone) ?? []).flatMap((group) => group.files);
  const pasted = zone.querySelector("textarea");
  if (pasted?.value.trim()) files.push({ name: pasted.dataset.name, file: new Blob([pasted.value]) });
  if (files.length > 1 && !zone.querySelector("[multiple]")) {
    throw new Error("Give either a file or pasted text, and not both.");
  }
  if (!files.length && zone.dataset.required) {
    zone.querySelector("input").focus();
    throw new Error(zone.matches(".large") ? "Choose or drop something first." : `“${zone.dataset.required}” is still empty.`);
  }
  return files.map((each) => ({ ...each, role: zone.dataset.files }));
}

function send(job, { role, name, file }, signal, tell) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const call = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    call.open("POST", `${job}/upload?${new URLSearchParams({ role, name })}`);
    call.upload.onprogress = (event) => tell(event.loaded);
    call.onload = () => (call.status === 200 ? resolve(call.response.number) : reject(new Error(call.response?.problem ?? NO_ANSWER)));
    call.onerror = call.onabort = () =>
      reject(new Error(`${name} could not be copied. Check that it is still there and under 2 GB, that the disk has room, and that Handshift is running.`));
    signal.onabort = () => call.abort();
    call.send(file);
  });
}

async function sendAll(form, job, files, signal) {
  const [words, bar] = form.querySelector("[data-copying]").children;
  const numbers = [];
  let done = 0;
  bar.max = files.reduce((sum, each) => sum + each.file.size, 1);
  for (const each of files) {
    words.textContent = `Copying file ${numbers.length + 1} of ${files.length}. Keep this tab open until that is done.`;
    numbers.push(await send(job, each, signal, (bytes) => (bar.value = done + bytes)));
    done += each.file.size;
  }
  return numbers;
}

function optionsOf(form, fields) {
  const collections = fields.getAll("collections");
  if ("settings" in form.dataset) return { collections, cautious: fields.has("cautious"), assume_given: fields.has("assume_given") };
  return form.dataset.job ? null : { collections };
}

async function submit(form) {
  const [fields, stop] = [new FormData(form), new AbortController()];
  const [panel, buttons] = ["[data-copying]", ".send"].map((each) => form.querySelector(each));
  let job = form.dataset.job;
  complain(form, "");
  try {
    const files = all("[data-files]", form).flatMap(chosenIn);
    if (!files.length && "needsFiles" in form.dataset) throw new Error("Choose or drop something first.");
    [copying, panel.hidden, buttons.hidden] = [true, false, true];
    Object.assign(panel.querySelector("button"), { onclick: () => stop.abort() }).focus();
    job ??= (await post("/work", { kind: form.dataset.kind ?? fields.get("kind") })).url;
    const uploads = await sendAll(form, job, files, stop.signal);
    const reply = await post(`${job}/start`, { uploads, title: fields.get("title") ?? "", options: optionsOf(form, fields) });
    [copying, job] = [false, null];
    for (const zone of all("[data-files]", form)) list(zone, []);
    await follow(reply, form);
  } catch (error) {
    if (job && !form.dataset.job) post(`${job}/delete`, {}).catch(() => {});
    if (!stop.signal.aborted) complain(form, error.message);
    const hadFocus = panel.contains(document.activeElement);
    [copying, panel.hidden, buttons.hidden] = [false, true, false];
    if (hadFocus) buttons.querySelector("button").focus();
  }
}

// A file that misses its mark goes to the main place, and never replaces the page.
const zoneAt = (event) => event.target.closest?.("[data-files]") ?? document.querySelector("[data-files].large");
const light = (zone) => all("[data-files]").forEach((each) => each.classList.toggle("over", each === zone));

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  light(zoneAt(event));
});
addEventListener("dragleave", () => light(null));
addEventListener("drop", async (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  light(null);
  const zone = zoneAt(event);
  if (!zone) return;
  const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : [{ name: file.name, file }];
  });
  try {
    hold(zone, (await Promise.all(dropped)).flat());
  } catch {
    complain(zone.closest("form"), "That folder could not be read. Try “Choose a folder” instead.");
  }
});
document.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  hold(target.closest("[data-files]"), [...target.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
  target.value = "";
});
document.addEventListener("submit", ({ target }) => "upload" in target.dataset && !copying && submit(target));
addEventListener("beforeunload", (event) => copying && event.preventDefault());
