// Searching and filtering a list, and going through it by keyboard.

import { all } from "./page.js";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const shownEssays = () => all("[data-row]:not([hidden]) [data-essay]");

function filter(list) {
  const query = list.querySelector("[type=search]").value;
  const tag = list.querySelector("[name=show]:checked")?.value ?? "";
  const words = plain(query).split(/\s+/);
  const rows = all("[data-row]", list);
  for (const row of rows) {
    const text = plain(row.dataset.search);
    const hasTag = !tag || row.dataset.tags.split(" ").includes(tag);
    row.hidden = !(hasTag && words.every((word) => text.includes(word)));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  list.querySelector("[data-none]").hidden = shown > 0;
  list.querySelector("table, ul").hidden = !shown;
  list.querySelector("[data-shown]").textContent = query || tag ? `${shown} of ${rows.length} shown` : "";
  // Next and previous follow the list as it was last seen, whatever is decided on the way.
  const order = [...new Set(shownEssays().map((link) => link.pathname))];
  if (list.dataset.list) sessionStorage.setItem(list.dataset.list, JSON.stringify({ query, tag, order }));
}

const remembered = (job) => JSON.parse(sessionStorage.getItem(job)) ?? { query: "", tag: "", order: [] };

function restore() {
  for (const list of all("[data-list]")) {
    const { query, tag } = remembered(list.dataset.list);
    if (list.dataset.list) list.querySelector("[type=search]").value = query;
    all("[name=show]", list).find((each) => each.value === tag)?.toggleAttribute("checked", true);
    filter(list);
  }
  for (const pager of all("[data-pager]")) {
    const { order } = remembered(pager.dataset.pager);
    const at = order.indexOf(location.pathname);
    if (at < 0) continue;
    pager.querySelector("[data-place]").textContent = `${at + 1} of ${order.length}`;
    for (const [rel, url] of [["prev", order[at - 1]], ["next", order[at + 1]]]) {
      const link = pager.querySelector(`[rel=${rel}]`);
      url ? link.setAttribute("href", url) : link.removeAttribute("href");
    }
  }
}

function step(by) {
  const link = document.querySelector(`[data-pager] [rel=${by > 0 ? "next" : "prev"}][href]`);
  if (link) return link.click();
  const names = all("[data-row]:not([hidden]) th [data-essay]");
  names[Math.max(0, names.indexOf(document.activeElement) + by)]?.focus();
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
  if (event.key === "Enter" && event.target.matches("[type=search]")) shownEssays()[0]?.focus();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog")) return;
  const key = event.key.toLowerCase();
  const search = document.querySelector("[data-list] [type=search]");
  if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  if (key === "/" && search) {
    event.preventDefault();
    search.focus();
  }
});

document.addEventListener("input", ({ target }) => target.closest("[data-list]") && filter(target.closest("[data-list]")));
document.addEventListener("click", ({ target }) => {
  if (!target.closest("a") && getSelection().isCollapsed) target.closest("tr[data-row]")?.querySelector("a").click();
});
document.addEventListener("drawn", restore);
restore();
