// Choosing or dropping files and folders, and sending them to the server one by one.

import { reveal } from "./in-hand.js";
import { all, closeDialog, complain, follow, noteConnection, openDialog, post } from "./page.js";

const MOST_LISTED = 5;
// For each place to drop files, what it holds: [{ label, files: [{ name, file }], depth }].
// A group of several files can be parted at the folders that lie `depth` deep.
const held = new WeakMap();
const isHidden = (name) => name.split("/").some((part) => part.startsWith("."));
const isForOne = (zone) => !zone.querySelector("[multiple]");
const groupsIn = (zone) => held.get(zone) ?? [];
let copying = false;

function grouped(files, depth) {
  const groups = new Map();
  for (const each of files) {
    const top = each.name.split("/", depth).join("/");
    groups.set(top, groups.get(top) ?? []).get(top).push(each);
  }
  return [...groups].map(([top, inside]) => ({
    label: inside[0].name === top ? top : `${top} (folder, ${inside.length} ${inside.length > 1 ? "files" : "file"})`,
    files: inside,
    depth: depth + 1,
  }));
}

function hold(zone, files) {
  files = files.filter(({ name }) => !isHidden(name));
  complain(zone.closest("form"), "");
  if (!files.length) return complain(zone.closest("form"), "There are no files in that.");
  if (isForOne(zone) && files.length > 1) return complain(zone.closest("form"), "Choose just one file here.");
  const groups = grouped(files, 1);
  const added = groups.length > MOST_LISTED ? [{ label: `${files.length} files`, files, depth: 1 }] : groups;
  list(zone, isForOne(zone) ? added : [...groupsIn(zone), ...added]);
}

function replace(zone, group, others) {
  const at = groupsIn(zone).indexOf(group);
  list(zone, groupsIn(zone).flatMap((each) => (each === group ? others : [each])));
  (zone.querySelector(".chosen").children[at]?.querySelector("button") ?? zone.querySelector("input")).focus();
}

function askWhereTo(zone, group) {
  const form = openDialog("move", { about: group.label, role: zone.dataset.files });
  delete form.dataset.post;
  form.onsubmit = () => {
    const role = new FormData(form).get("role");
    const target = zone.closest("form").querySelector(`[data-files=${role}]`);
    const displaced = isForOne(target) ? groupsIn(target) : [];
    if (isForOne(target) && (group.files.length > 1 || (displaced.length && !isForOne(zone)))) {
      return complain(form, `“${target.dataset.label}” holds only one file.`);
    }
    closeDialog(form.closest("dialog"));
    list(target, isForOne(target) ? [group] : [...groupsIn(target), group]);
    reveal(target);
    replace(zone, group, displaced);
  };
}

function list(zone, groups) {
  held.set(zone, groups);
  const hasNeighbours = all("[data-files]", zone.closest("form")).length > 1;
  const items = groups.map((group) => {
    const [item, name] = ["li", "bdi"].map((tag) => document.createElement(tag));
    const offer = (textContent, ariaLabel, onclick) =>
      item.append(Object.assign(document.createElement("button"), { type: "button", className: "button small bare", textContent, ariaLabel, onclick }));
    name.textContent = group.label;
    item.append(name);
    if (group.files.length > 1) offer("Show each", `Show each of ${group.label}`, () => replace(zone, group, grouped(group.files, group.depth)));
    if (hasNeighbours) offer("Move", `Move ${group.label}`, () => askWhereTo(zone, group));
    offer("Remove", `Remove ${group.label}`, () => replace(zone, group, []));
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
  const files = groupsIn(zone).flatMap((group) => group.files);
  const pasted = zone.querySelector("textarea");
  if (pasted?.value.trim()) files.push({ name: pasted.dataset.name, file: new Blob([pasted.value]) });
  if (files.length > 1 && isForOne(zone)) {
    throw new Error("Give either a file or pasted text, and not both.");
  }
  if (!files.length && "required" in zone.dataset) {
    zone.querySelector("input").focus();
    throw new Error(zone.matches(".large") ? "Choose or drop something first." : `“${zone.dataset.label}” is still empty.`);
  }
  return files.map((each) => ({ ...each, role: zone.dataset.files }));
}

function send(job, { role, name, file }, signal, tell) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const call = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    call.open("POST", `${job}/upload?${new URLSearchParams({ role, name })}`);
    call.upload.onprogress = (event) => tell(event.loaded);
    call.onloadend = () => {
      if (call.status === 200) return resolve(call.response.number);
      const problem = call.status && noteConnection(call.status) && call.response?.problem;
      reject(new Error(problem || `${name} could not be copied. Check that it is still there and under 2 GB, that the disk has room, and that Handshift is running.`));
    };
    signal.onabort = () => call.abort();
    call.send(file);
  });
}

async function sendAll(panel, job, files, numbers, signal) {
  const [words, bar] = panel.children;
  let done = 0;
  bar.max = files.reduce((sum, each) => sum + each.file.size, 1);
  for (const each of files) {
    words.textContent = `Copying file ${numbers.length + 1} of ${files.length}. Keep this tab open until that is done.`;
    numbers.push(await send(job, each, signal, (bytes) => (bar.value = done + bytes)));
    done += each.file.size;
  }
  signal.throwIfAborted();
}

function optionsOf(form, fields) {
  const collections = fields.getAll("collections");
  if (fields.has("author_count")) return { author_count: Number(fields.get("author_count")) || null };
  const of_papers = fields.has("of_papers");
  if ("settings" in form.dataset) return { collections, of_papers, cautious: fields.has("cautious"), assume_given: fields.has("assume_given") };
  return form.dataset.job ? null : { collections, of_papers };
}

async function submit(form) {
  const [fields, stop] = [new FormData(form), new AbortController()];
  const [panel, buttons] = ["[data-copying]", ".send"].map((each) => form.querySelector(each));
  // The form itself may be redrawn while its files are copied, but the panel lives on.
  const [current, uploads] = [() => panel.closest("form") ?? form, []];
  let job;
  complain(form, "");
  try {
    const files = all("[data-files]", form).flatMap(chosenIn);
    if (!files.length && "needsFiles" in form.dataset) throw new Error("Choose or drop something first.");
    [copying, panel.hidden, buttons.hidden] = [true, false, true];
    Object.assign(panel.querySelector("button"), { onclick: () => stop.abort() }).focus();
    job = form.dataset.job ?? (await post("/work", { kind: form.dataset.kind ?? fields.get("kind") })).url;
    await sendAll(panel, job, files, uploads, stop.signal);
    const reply = await post(`${job}/start`, { uploads, title: fields.get("title") ?? "", options: optionsOf(form, fields) });
    [copying, job] = [false, null];
    for (const zone of all("[data-files]", current())) list(zone, []);
    current().reset();
    await follow(reply, current());
    if (reply.go !== location.pathname) return;
  } catch (error) {
    if (job) post(`${job}/discard`, { uploads }).catch(() => {});
    if (!stop.signal.aborted) complain(current(), error.message);
  }
  const hadFocus = panel.contains(document.activeElement);
  [copying, panel.hidden, buttons.hidden] = [false, true, false];
  if (hadFocus) buttons.querySelector("button").focus();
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
