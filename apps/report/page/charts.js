const frame = { left: 52, top: 8, width: 474, height: 292 };

/** Round values within a range. */
function ticks([low, high]) {
  const rough = (high - low) / 7, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough), first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, which) => Number(((first + which) * step).toPrecision(12)));
}

/** Axes around marks that are drawn in the frame's own units. An axis without a range has no ticks. */
function chart(across, up, marks) {
  const { left, top, width, height } = frame, parts = [];
  const text = (x, y, anchor, content, more = {}) => element("svg:text", { x, y, "text-anchor": anchor, ...more }, String(content).replace(/^-/, "−"));
  const share = (value, [low, high]) => (value - low) / (high - low);
  let lines = `M0 0V${height}H${width}`;
  for (const tick of ticks(across.range)) {
    const x = width * share(tick, across.range);
    lines += `M${x} ${height}v4`;
    parts.push(text(x, height + 17, "middle", tick));
  }
  for (const tick of up.range ? ticks(up.range) : []) {
    const y = height * (1 - share(tick, up.range));
    lines += `M0 ${y}h-4`;
    parts.push(text(-7, y + 4, "end", tick));
  }
  return element("svg:svg", { viewBox: `${-left} ${-top} ${left + width + 10} ${top + height + 42}`, role: "img", "aria-label": `${up.name} against ${across.name}` },
    element("svg:svg", { width, height, style: `width:${width}px` }, ...marks),
    element("svg:path", { d: lines, fill: "none", stroke: "#5a6573" }), ...parts,
    text(width / 2, height + 36, "middle", across.name, { class: "title" }),
    text(-height / 2, 11 - left, "middle", up.name, { class: "title", transform: "rotate(-90)" }));
}

/** One list of heights for each class. */
async function unpackHeights({ counts, values }) {
  const all = Array.from(await inflate(values, Uint32Array), (value) => value / 1e4);
  let end = 0;
  return counts.map((count) => all.slice(end, end += count));
}

async function histogramChart(histogram, classes) {
  const [bars, curves] = await Promise.all([histogram.bars, histogram.curves].map(unpackHeights));
  const peak = (series) => Math.max(1e-4, ...series.map((values) => Math.max(...values)));
  // A lone spike, as of air, runs off the top rather than flatten the rest.
  const fourth = bars.flat().sort((a, b) => b - a)[3] || Infinity;
  const top = 1.06 * Math.min(Math.max(peak(bars), peak(curves)), 2 * peak(bars), 4 * fourth);
  const y = (value) => (frame.height * (1 - value / top)).toFixed(1);
  const areas = bars.map((values, which) => element("svg:path", {
    d: `M0 ${frame.height}${values.map((value) => `V${y(value)}h${frame.width / values.length}`).join("")}V${frame.height}z`,
    fill: css(classes[which].colour), "fill-opacity": 0.42, class: "bars",
  }, element("svg:title", {}, classes[which].name)));
  const lines = curves.map((values, which) => element("svg:polyline", {
    points: values.map((value, at) => `${(frame.width * at / (values.length - 1)).toFixed(1)},${y(value)}`).join(" "),
    fill: "none", stroke: css(classes[which].colour.map((part) => 0.85 * part)), "stroke-width": 1.8,
  }));
  return chart(histogram, { name: "Voxels per bin, %", range: [0, top] }, [...areas, ...lines]);
}

/** A picture of the winning classes with their boundaries. Each pixel takes the class with most weight among the
 * cells around it, which rounds the cells' steps off. */
function regionsPicture(regions, cells, classes) {
  const rows = regions.length / cells, width = 2 * frame.width, height = 2 * frame.height;
  const winners = new Uint16Array(width * height), weights = new Float32Array(classes.length + 1);
  const around = (pixels, count) => Array.from({ length: pixels }, (_, pixel) => {
    const place = (pixel + 0.5) / pixels * count - 0.5, near = Math.round(place), t = place - near;
    return { cells: [-1, 0, 1].map((step) => Math.min(Math.max(near + step, 0), count - 1)), weights: [(0.5 - t) ** 2 / 2, 0.75 - t * t, (0.5 + t) ** 2 / 2] };
  });
  const xs = around(width, cells), ys = around(height, rows).reverse(), nine = new Uint16Array(9);
  for (let at = 0; at < winners.length; ++at) {
    const x = xs[at % width], y = ys[Math.floor(at / width)];
    let best = 0;
    for (let k = 0; k < 9; ++k) {
      const row = Math.floor(k / 3), number = nine[k] = regions[y.cells[row] * cells + x.cells[k % 3]];
      weights[number] += y.weights[row] * x.weights[k % 3];
      if (weights[number] > weights[best]) best = number;
    }
    for (let k = 0; k < 9; ++k) weights[nine[k]] = 0;
    winners[at] = best;
  }
  const pixels = new ImageData(width, height), tints = classes.map(({ colour }) => [...colour.map((part) => 255 - 0.17 * (255 - part)), 255]);
  winners.forEach((number, at) => {
    const x = at % width;
    const edge = (x > 0 && winners[at - 1] !== number) || (x < width - 1 && winners[at + 1] !== number) ||
      (winners[at - width] ?? number) !== number || (winners[at + width] ?? number) !== number;
    pixels.data.set(edge ? [60, 68, 80, 255] : tints[number - 1], 4 * at);
  });
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").putImageData(pixels, 0, 0);
  return element("svg:image", { href: canvas.toDataURL(), width: frame.width, height: frame.height });
}

async function featureChart(plot, classes) {
  const [across, up] = plot.axes, paths = classes.map(() => "");
  plot.classes.forEach((number, row) => {
    // With one feature each class gets a lane, in which the golden ratio spreads its dots.
    const y = up ? up.points[row] / 1000 : (number - 0.85 + 0.7 * (row * 0.618034 % 1)) / classes.length;
    if (number) paths[number - 1] += `M${(frame.width * across.points[row] / 1000).toFixed(1)} ${(frame.height * (1 - y)).toFixed(1)}h0`;
  });
  const dots = paths.map((d, which) => element("svg:path", { d, class: "dots", stroke: css(classes[which].colour), "stroke-width": 2.8,
    "stroke-linecap": "round", "stroke-opacity": 0.75 }, element("svg:title", {}, classes[which].name)));
  return chart(across, up ?? { name: "One lane per class" }, [regionsPicture(await inflate(plot.regions, Uint16Array), plot.width, classes), ...dots]);
}

async function showCharts({ histograms, plots, classes }) {
  async function fill(id, items, name, draw) {
    if (items.length === 0) return;
    const charts = await Promise.all(items.map((item) => draw(item, classes))), holder = element("div");
    document.querySelector(`#${id} h2`).after(chooser("Chart", items.map(name), (which) => holder.replaceChildren(charts[which])), holder);
  }
  await fill("histogram", histograms, (histogram) => histogram.name, histogramChart);
  await fill("features", plots, (plot) => plot.axes.map((axis) => axis.name).join(" and "), featureChart);
}
