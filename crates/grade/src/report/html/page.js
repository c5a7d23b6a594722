const table = document.getElementById("class");
const body = table.tBodies[0];
const collator = new Intl.Collator(undefined, { numeric: true });

// Empty cells come last in both directions.
function sortBy(heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  const text = (row) => row.cells[heading.cellIndex].textContent.trim();
  const compare = heading.classList.contains("text") ? collator.compare : (a, b) => a - b;
  const rows = [...body.rows].sort((first, second) => {
    const a = text(first);
    const b = text(second);
    if (a === "" || b === "") return (a === "") - (b === "");
    return ascending ? compare(a, b) : compare(b, a);
  });
  body.append(...rows);
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
}

function withoutAccents(text) {
  return text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
}

function filter(wanted) {
  for (const row of body.rows) {
    const texts = [...row.querySelectorAll(".text")].map((cell) => cell.textContent);
    row.hidden = !withoutAccents(texts.join(" ")).includes(withoutAccents(wanted.trim()));
  }
}

// Opens a neighbour of the open report, in the order that the table has now.
function step(by) {
  const links = [...body.querySelectorAll("tr:not([hidden]) a")];
  const current = links.findIndex((link) => link.hash === location.hash);
  links[current + by]?.click();
}

document.getElementById("filter").addEventListener("input", (event) => filter(event.target.value));

document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) sortBy(target.closest("th"));
  if (target.dataset.step) step(Number(target.dataset.step));
});

document.addEventListener("keydown", (event) => {
  if (!document.querySelector(".student:target") || event.altKey || event.target.matches("input")) return;
  if (event.key === "Escape") location.hash = "closed";
  if (event.key === "ArrowLeft") step(-1);
  if (event.key === "ArrowRight") step(1);
});
