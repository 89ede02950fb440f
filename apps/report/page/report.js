/** A new element. Children that are strings stay text. */
function element(tag, attributes = {}, ...children) {
  const node = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function css(colour) {
  return `rgb(${colour.map(Math.round)})`;
}

/** The numbers of a zlib stream in base 64. */
async function inflate(text, Type) {
  const letters = atob(text), bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; ++at) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Type(await new Response(stream).arrayBuffer());
}

/** A list to choose from, or nothing if there is no choice. Calls `show` with the position, at first with 0. */
function chooser(label, names, show) {
  const select = element("select", { "aria-label": label }, ...names.map((name) => element("option", {}, name)));
  select.onchange = () => show(select.selectedIndex);
  show(0);
  return names.length > 1 ? select : "";
}

async function start() {
  const data = JSON.parse(document.getElementById("data").textContent);
  for (const each of data.classes) each.colour = each.colour.map((part) => 255 * part);
  await Promise.all([showViewer(data), showCharts(data)]);
  document.body.dataset.state = "drawn";
}

const drawn = start();
