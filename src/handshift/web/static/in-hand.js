// What the user has in hand on a page, and carrying it over to a fresh drawing of that page.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const FIELDS = "input:not([type=file]), textarea";
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const isChanged = (field) => (isTick(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue);
const holdsWork = (form) => all(FIELDS, form).some(isChanged) || form.querySelector(".chosen li");

// What a form is for, whatever is saved in it and wherever it stands.
function purposeOf(form) {
  if (!form) return null;
  const { kind, subject } = JSON.parse(form.dataset.decide ?? "{}");
  return [kind, subject, form.dataset.job, "settings" in form.dataset];
}

function describe(element) {
  const { tagName, name, dataset } = element;
  const form = element.closest("form") ?? (tagName === "DETAILS" ? element.querySelector("form") : null);
  if (tagName === "FORM" || dataset.live) return [purposeOf(form), dataset.live];
  if (element.matches(FIELDS)) return [purposeOf(form), tagName, name, isTick(element) && element.value];
  const words = tagName === "DETAILS" ? element.firstElementChild.textContent : element.textContent;
  const href = element.getAttribute("href");
  return [purposeOf(form), tagName, href ?? words, dataset.decide, dataset.body];
}

// Each element that can hold something, under a key that its like in another drawing also has.
function keyed(main) {
  const [found, counts] = [new Map(), new Map()];
  for (const element of all("form, [data-live], details, summary, input, textarea, button, a", main)) {
    if (element.parentElement.closest("[data-live]")) continue;
    const key = JSON.stringify(describe(element));
    counts.set(key, (counts.get(key) ?? 0) + 1);
    found.set(key + counts.get(key), element);
  }
  return found;
}

function carryField(old, field) {
  if (isTick(old)) return (field.checked = old.checked);
  field.value = old.value;
  if (!("draft" in old.dataset) || field.defaultValue === old.value.trim()) return;
  if (field.defaultValue !== old.defaultValue.trim()) {
    const other = Object.assign(document.createElement("p"), { className: "elsewhere" });
    other.textContent = `Saved elsewhere: ${field.defaultValue || "no note"}\nSaving yours replaces that.`;
    field.before(other);
  } else if (old.previousElementSibling?.matches(".elsewhere")) field.before(old.previousElementSibling);
}

export function reveal(element) {
  for (let at = element; (at = at.parentElement?.closest("details")); ) at.open = true;
}

function keepApart(forms, next) {
  const section = Object.assign(document.createElement("section"), { className: "kept narrow" });
  const words = Object.assign(document.createElement("p"), { className: "notice" });
  words.textContent = "The page has changed, and no longer has a place for this. It has not been saved.";
  section.append(words, ...forms);
  next.prepend(section);
}

// Gives a function that finds an element of `main` again in `next`.
export function carryOver(main, next) {
  const [fresh, twins] = [keyed(next), new Map()];
  for (const [key, old] of keyed(main)) if (fresh.has(key)) twins.set(old, fresh.get(key));
  const busy = all("form", main).filter(holdsWork);
  for (const [old, twin] of twins) {
    if (old.dataset.live) twin.replaceWith(old);
    else if (old.matches("details")) twin.open = old.open;
    else if (old.matches(FIELDS) && isChanged(old)) carryField(old, twin);
  }
  const homeless = busy.filter((form) => !twins.has(form));
  for (const form of busy.filter((each) => twins.has(each))) {
    if (!form.closest("details:not([open])")) reveal(twins.get(form));
  }
  if (homeless.length) keepApart(homeless, next);
  return (old) => (old?.isConnected ? old : twins.get(old));
}
