const byName = new Intl.Collator(undefined, { numeric: true }).compare;
for (const heading of document.querySelectorAll("table.sortable thead th[data-first]")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  button.addEventListener("click", () => {
    const flipped = { ascending: "descending", descending: "ascending" };
    const order = flipped[heading.ariaSort] ?? heading.dataset.first;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = order;
    const compare = (a, b) =>
      a.dataset.value ? a.dataset.value - b.dataset.value : byName(a.textContent, b.textContent);
    const body = heading.closest("table").tBodies[0];
    const sign = order === "ascending" ? 1 : -1;
    const column = heading.cellIndex;
    body.append(...[...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  });
}
