// Taps and drags on a dungeon's flow chart. Its figure holds the forms that they send:
// [data-move] for a dragged box, [data-join] for one dropped on another, and [data-add] for a double click on nothing.
const { htmx } = window;
const SQUARE = 20;
const SLOP = 6;

let drag = null;
let dropped = false;

const formFor = (node, job) => node.closest(".flowchart")?.querySelector(`[data-${job}]`)?.closest("form");
const pointIn = (svg, event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

function send(form, fields) {
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
  form.requestSubmit();
}

// A finger pans unless "Arrange" is ticked. A mouse is exact enough to need no switch.
document.addEventListener("pointerdown", (event) => {
  dropped = false;
  const box = event.target.closest("[data-box]");
  if (!box || drag || event.button || !formFor(box, "move")) return;
  if (event.pointerType !== "mouse" && !box.closest(".flowchart").querySelector("[data-arrange]:checked")) return;
  event.preventDefault();
  const svg = box.ownerSVGElement;
  drag = { box, svg, key: box.dataset.box, pointer: event.pointerId, from: pointIn(svg, event), start: event, by: null };
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.pointer) return;
  if (!drag.by && Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) < SLOP) return;
  const to = pointIn(drag.svg, event);
  drag.by = [to.x - drag.from.x, to.y - drag.from.y].map((length) => Math.round(length / SQUARE));
  drag.box.setAttribute("transform", `translate(${drag.by.map((squares) => squares * SQUARE)})`);
});

function letGo(event) {
  if (event.pointerId !== drag?.pointer) return;
  const { box, svg, key, by } = drag;
  drag = null;
  dropped = Boolean(by);
  const under = document.elementsFromPoint(event.clientX, event.clientY).map((node) => node.closest("[data-box]"));
  const other = under.find((each) => each && each !== box);
  if (event.type === "pointercancel" || !by?.some(Boolean) || other) box.removeAttribute("transform");
  if (event.type === "pointercancel" || !by?.some(Boolean)) return;
  const [x, y] = svg.querySelector(`[data-box="${key}"]`).dataset.at.split(" ").map(Number);
  if (other) send(formFor(svg, "join"), { start: key, end: other.dataset.box });
  else send(formFor(svg, "move"), { box: key, x: x + by[0], y: y + by[1] });
}

document.addEventListener("pointerup", letGo);
document.addEventListener("pointercancel", letGo);

// A drag that was refused goes back to where it began.
document.addEventListener("htmx:afterRequest", () => {
  if (!drag) document.querySelectorAll("[data-box][transform]").forEach((box) => box.removeAttribute("transform"));
});

document.addEventListener("dblclick", (event) => {
  const form = event.target.matches("svg") && formFor(event.target, "add");
  if (!form) return;
  const { x, y } = pointIn(event.target, event);
  send(form, { x: Math.round(x / SQUARE) - 2, y: Math.round(y / SQUARE) - 1 });
});

// One listener serves hundreds of links. A link to a button presses it, and any other opens a panel.
document.addEventListener("click", (event) => {
  const link = event.target.closest(".flowchart svg a");
  if (!link) return;
  event.preventDefault();
  const href = link.getAttribute("href");
  if (dropped && event.detail) return;
  if (!href.startsWith("#")) htmx.ajax("GET", href, { source: link.ownerSVGElement });
  else if (event.detail < 2) document.getElementById(href.slice(1))?.click();
});
