// Keeps a hex map's drawing across morphs, numbers its hexes, and turns taps and drags into forms.
//
// The server names each piece of a map for its content, and leaves out those that the page says it holds.
// An svg with data-sends="id" puts the hexes tapped, or with data-drags dragged over, in that form's [data-hexes].
const { htmx, Idiomorph } = window;

// Between the centres of columns, and of rows, as campaign/screens/wilderness/drawing.py has them.
const ACROSS = 30;
const DOWN = 34;
const SMALLEST_NUMBERED = 1.25;
const SETTLE_MS = 120;

const all = (selector) => [...document.querySelectorAll(selector)];
const pointIn = (svg, x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
const centre = ([col, row]) => [col * ACROSS, row * DOWN + (col % 2 ? 0 : DOWN / 2)];
const numbered = (hex) => (hex.every((part) => part >= 0 && part < 100) ? hex.map((part) => `${part}`.padStart(2, "0")).join("") : hex.join("."));

function hexUnder(svg, { clientX, clientY }) {
  const { x, y } = pointIn(svg, clientX, clientY);
  const near = [Math.floor(x / ACROSS), Math.ceil(x / ACROSS)].map((col) => [col, Math.round((y - centre([col, 0])[1]) / DOWN)]);
  const gap = (hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y);
  return gap(near[0]) < gap(near[1]) ? near[0] : near[1];
}

// Pieces

const { callbacks } = Idiomorph.defaults;
const mayMorph = callbacks.beforeNodeMorphed;
const isKept = (old, fresh) => old.id && old.id === fresh.id && old.matches("[data-kept], [data-piece]") && !fresh.firstChild;
callbacks.beforeNodeMorphed = (old, fresh) => !isKept(old, fresh) && mayMorph(old, fresh);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const held = all("[data-piece]:not(:empty)").map((piece) => piece.dataset.piece);
  if (held.length) detail.headers["X-Pieces"] = held.join(" ");
});

// Numbers

function number(svg) {
  const { left, top, right, bottom } = svg.getBoundingClientRect();
  const labels = [];
  if (right > left && svg.getScreenCTM().a >= SMALLEST_NUMBERED) {
    const [x, y, width, height] = svg.dataset.bounds.split(" ").map(Number);
    const [from, to] = [pointIn(svg, left, top), pointIn(svg, right, bottom)];
    const [west, east] = [Math.max(from.x, x + ACROSS), Math.min(to.x, x + width - ACROSS)];
    const [north, south] = [Math.max(from.y, y + DOWN), Math.min(to.y, y + height - DOWN * 1.5)];
    for (let col = Math.floor(west / ACROSS); col <= Math.ceil(east / ACROSS); col++) {
      for (let row = Math.floor(north / DOWN); row <= Math.ceil(south / DOWN); row++) {
        const [across, down] = centre([col, row]);
        labels.push(`<text x="${across}" y="${down - 11.5}">${numbered([col, row])}</text>`);
      }
    }
  }
  svg.querySelector(".numbers").innerHTML = labels.join("");
}

let settling;
function numberSoon() {
  clearTimeout(settling);
  settling = setTimeout(() => all("svg.hexes").forEach(number), SETTLE_MS);
}
new MutationObserver(numberSoon).observe(document.body, { subtree: true, attributeFilter: ["viewBox"] });
window.addEventListener("resize", numberSoon);

// Strokes. One made while the last is on its way waits its turn.

let stroke = null;
const waiting = [];

function sendNext() {
  const form = waiting.length && document.getElementById(waiting[0].form);
  if (!form) waiting.length = 0;
  if (!form || form.matches(".htmx-request")) return;
  form.querySelector("[data-hexes]").value = waiting.shift().hexes.map(numbered).join("-");
  form.requestSubmit();
}

function send(svg, hexes) {
  waiting.push({ form: document.getElementById(svg.dataset.sends).querySelector("form").id, hexes });
  sendNext();
}

function trace(svg, hexes) {
  svg.querySelector(".stroke").setAttribute("points", [hexes[0], ...hexes].filter(Boolean).map(centre).join(" "));
}

document.addEventListener("pointerdown", (event) => {
  const svg = event.target.closest("svg[data-drags]");
  if (stroke) trace(stroke.svg, []);
  // A second finger gives the stroke up, and pans.
  stroke = svg && event.isPrimary && !event.button && !event.shiftKey ? { svg, hexes: [hexUnder(svg, event)] } : null;
  if (!stroke) return;
  event.preventDefault();
  trace(svg, stroke.hexes);
});

document.addEventListener("pointermove", (event) => {
  if (!stroke || !event.isPrimary) return;
  const hex = hexUnder(stroke.svg, event);
  if (`${hex}` !== `${stroke.hexes.at(-1)}`) stroke.hexes.push(hex);
  trace(stroke.svg, stroke.hexes);
});

document.addEventListener("pointerup", () => {
  if (stroke) send(stroke.svg, stroke.hexes);
  stroke = null;
});

document.addEventListener("pointercancel", () => {
  if (stroke) trace(stroke.svg, []);
  stroke = null;
});

document.addEventListener("click", (event) => {
  const svg = event.target.closest("svg[data-sends]:not([data-drags])");
  if (svg) send(svg, [hexUnder(svg, event)]);
});

document.addEventListener("htmx:afterRequest", () => {
  if (!stroke) all("svg.hexes").forEach((svg) => trace(svg, []));
  setTimeout(sendNext);
});

document.addEventListener("htmx:afterSwap", () => {
  // Two answers can cross, and the later one leave out a piece that the earlier has just taken away.
  if (document.querySelector("[data-piece]:empty")) htmx.trigger(document.body, "screen:outdated");
  numberSoon();
});
numberSoon();
