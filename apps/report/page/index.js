const table = document.getElementById("cases"), rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.querySelectorAll("th")], names = new Intl.Collator("en", { numeric: true });

for (const heading of headings) {
  heading.onclick = () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keyed = rows.map((row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, text: cell.textContent, value: Number(cell.dataset.value) };
    });
    // Cases without a volume go last in either direction.
    keyed.sort((a, b) => heading === headings[0]
      ? sign * names.compare(a.text, b.text)
      : isNaN(a.value) - isNaN(b.value) || sign * (a.value - b.value) || 0);
    const body = document.createElement("tbody");
    for (const { row } of keyed) body.append(row);
    table.tBodies[0].replaceWith(body);
  };
}

document.getElementById("filter").oninput = (event) => {
  const wanted = event.target.value.toLowerCase();
  for (const row of rows) row.hidden = !`${row.cells[1].textContent} ${row.cells[2].textContent}`.toLowerCase().includes(wanted);
};
