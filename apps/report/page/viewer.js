/** The RGBA pixels of a picture. */
async function decodePicture(url) {
  const picture = new Image();
  await new Promise((resolve, reject) => Object.assign(picture, { onload: resolve, onerror: reject, src: url }));
  const context = element("canvas", { width: picture.width, height: picture.height }).getContext("2d");
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, picture.width, picture.height).data;
}

/** The colour at `share` of the way along evenly spaced stops. */
function ramp(stops, share) {
  const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1), first = Math.min(Math.floor(place), stops.length - 2);
  return stops[first].map((part, which) => part + (place - first) * (stops[first + 1][which] - part));
}

function rampLegend(stops, low, high) {
  const bar = element("i", { class: "ramp", style: `background:linear-gradient(90deg,${stops.map(css)})` });
  return [element("span", {}, low), bar, element("span", {}, high)];
}

/** What can lie over the image: the values, the RGBA colour and the wording for each, and a legend. */
async function loadOverlays({ viewer, classes, leastConfidence }) {
  const table = (count, colour) => Array.from({ length: count }, (_, value) => colour(value));
  const doubt = [[255, 234, 70], [245, 125, 21], [140, 41, 129], [20, 14, 54]];
  const overlays = [{
    name: "Labels",
    opacity: viewer.images[0].coloured ? 0.35 : 0.55,
    values: await inflate(viewer.classes, Uint16Array),
    colours: [null, ...classes.map((each) => each.colour)],
    describe: (value) => classes[value - 1].name,
    legend: classes.map((each) => element("span", {}, element("i", { style: `background:${css(each.colour)}` }), each.name)),
  }, {
    name: "Confidence",
    opacity: 0.85,
    values: await inflate(viewer.confidence, Uint8Array),
    colours: table(22, (value) => value && ramp(doubt, ((value - 1) / 20 - leastConfidence) / (1 - leastConfidence))),
    describe: (value) => value ? `confidence ${((value - 1) / 20).toFixed(2)}` : "confidence not computed",
    patchy: true,
    legend: rampLegend(doubt, `unsure, ${leastConfidence}`, "1, sure"),
  }];
  if (viewer.bias) {
    const stops = [[33, 102, 172], [146, 197, 222], [247, 247, 247], [244, 165, 130], [178, 24, 43]];
    const reach = Math.max(0.05, ...viewer.gain.map((gain) => Math.abs(Math.log(gain))));
    overlays.push({
      name: "Bias field",
      opacity: 0.85,
      values: await inflate(viewer.bias, Uint8Array),
      colours: table(256, (value) => value && ramp(stops, 0.5 + (value - 128) / 200 / reach)),
      describe: (value) => value ? `gain ${Math.exp((value - 128) / 100).toFixed(2)}` : "no signal",
      legend: rampLegend(stops, `gain ${Math.exp(-reach).toFixed(2)}`, Math.exp(reach).toFixed(2)),
    });
  }
  return overlays;
}

/** One plane with its slider. `scene` is shared: it holds the volumes and what the user chose. */
function planeView(plane, scene) {
  const { size, step, first, spacing, columns } = scene.viewer;
  const [across, down, through] = plane.axes, width = size[across], height = size[down];
  const [wide, high] = [across, down].map((axis) => size[axis] * step[axis] * spacing[axis]);
  // Whole screen pixels per voxel, which the browser then scales down: voxels stay square-edged and even.
  const zoom = (count) => Math.ceil(900 / count);
  const canvas = element("canvas", { width: width * zoom(width), height: height * zoom(height), style: `aspect-ratio:${wide / high}`,
    role: "img", "aria-label": plane.name });
  const slice = element("canvas", { width, height }), pixels = new ImageData(width, height);
  const slider = element("input", { type: "range", max: size[through] - 1 }), number = element("output");
  const voxelAt = (x, y, voxel = [...scene.voxel]) => {
    voxel[across] = plane.reversed[0] ? width - 1 - x : x;
    voxel[down] = plane.reversed[1] ? height - 1 - y : y;
    return voxel;
  };

  function draw() {
    const { image, overlay, overlays: [labels] } = scene, voxel = [...scene.voxel];
    for (let y = 0, to = 0; y < height; ++y) {
      for (let x = 0; x < width; ++x, to += 4) {
        voxelAt(x, y, voxel);
        const at = scene.offset(voxel), colour = labels.values[at] && overlay.colours[overlay.values[at]];
        const from = 4 * (((Math.floor(voxel[2] / columns) * size[1] + voxel[1]) * columns + voxel[2] % columns) * size[0] + voxel[0]);
        for (let part = 0; part < 3; ++part) {
          const shade = image[from + part];
          pixels.data[to + part] = colour ? shade + overlay.opacity * (colour[part] - shade) : shade;
        }
        pixels.data[to + 3] = 255;
      }
    }
    slice.getContext("2d").putImageData(pixels, 0, 0);
    const context = canvas.getContext("2d");
    context.imageSmoothingEnabled = false;
    context.drawImage(slice, 0, 0, canvas.width, canvas.height);
    slider.value = scene.voxel[through];
    number.value = first[through] + step[through] * scene.voxel[through];
  }

  const pointed = (event) => {
    const cell = (offset, length, count) => Math.min(Math.max(Math.floor(offset / length * count), 0), count - 1);
    return voxelAt(cell(event.offsetX, canvas.clientWidth, width), cell(event.offsetY, canvas.clientHeight, height));
  };
  canvas.onpointerdown = canvas.onpointermove = (event) => {
    scene.describe(pointed(event));
    if (event.buttons === 1) scene.change({ voxel: pointed(event) });
  };
  slider.oninput = () => scene.change({ voxel: scene.voxel.map((at, axis) => axis === through ? slider.valueAsNumber : at) });

  // Widths in proportion to millimetres give all planes one scale.
  const node = element("div", { class: "plane", style: `flex:${wide * 1000} 1 56px;max-width:${56 + 620 * wide / scene.tallest}px` },
    element("div", { class: "picture" }, canvas, ...[...plane.letters].map((letter) => element("b", {}, letter))),
    size[through] > 1 ? element("label", {}, plane.name, slider, number) : "");
  return { node, draw };
}

/** The middle of the smallest class if it is rare, as a lesion is; else a point near the middle, off a brain's midline. */
function startingVoxel(labels, size, classCount) {
  const counts = new Float64Array(classCount + 1);
  for (let at = 0; at < labels.length; ++at) ++counts[labels[at]];
  const rarest = Math.min(...counts.slice(1).filter(Boolean));
  if (rarest > 0.03 * (labels.length - counts[0])) return size.map((count, axis) => Math.floor(count * [0.56, 0.5, 0.6][axis]));
  const wanted = counts.indexOf(rarest, 1), profiles = size.map((count) => new Float64Array(count));
  for (let at = labels.indexOf(wanted); at >= 0; at = labels.indexOf(wanted, at + 1)) {
    ++profiles[0][at % size[0]];
    ++profiles[1][Math.floor(at / size[0]) % size[1]];
    ++profiles[2][Math.floor(at / size[0] / size[1])];
  }
  return profiles.map((profile) => {
    let passed = 0;
    return profile.findIndex((count) => (passed += count) >= rarest / 2);
  });
}

/** For each axis, the slices in which every labelled voxel has a value; null if all labelled voxels have one. */
function filledSlices(values, labels, size) {
  const [held, gaps] = [0, 1].map(() => size.map((count) => new Uint8Array(count)));
  for (let z = 0, at = 0; z < size[2]; ++z) {
    for (let y = 0; y < size[1]; ++y) {
      for (let x = 0; x < size[0]; ++x, ++at) {
        if (!labels[at]) continue;
        const marks = values[at] ? held : gaps;
        marks[0][x] = marks[1][y] = marks[2][z] = 1;
      }
    }
  }
  return gaps[0].includes(1) ? held.map((marks, axis) => [...marks.keys()].filter((slice) => marks[slice] && !gaps[axis][slice])) : null;
}

/** The nearest of `slices`; for a single step, as from an arrow key, the next one in that direction. */
function snap(wanted, from, slices) {
  const onward = Math.abs(wanted - from) === 1 ? slices.filter((slice) => (slice - from) * (wanted - from) > 0) : [];
  const choices = onward.length ? onward : slices;
  return choices.reduce((best, slice) => Math.abs(slice - wanted) < Math.abs(best - wanted) ? slice : best, choices[0] ?? wanted);
}

async function showViewer(data) {
  const { viewer } = data, { size, step, first, spacing } = viewer;
  const [overlays, ...images] = await Promise.all([loadOverlays(data), ...viewer.images.map((each) => decodePicture(each.url))]);
  const legend = element("div", { class: "legend" }), readout = element("div", { class: "readout" });
  const opacity = element("input", { id: "opacity", type: "range", max: 1, step: 0.05 });
  const buttons = overlays.map((overlay) => element("button", {}, overlay.name));
  const scene = {
    viewer, overlays, overlay: overlays[0],
    voxel: startingVoxel(overlays[0].values, size, data.classes.length),
    tallest: Math.max(...viewer.planes.map(({ axes: [, down] }) => size[down] * step[down] * spacing[down])),
    offset: (voxel) => (voxel[2] * size[1] + voxel[1]) * size[0] + voxel[0],
    describe(voxel) {
      const at = scene.offset(voxel), index = voxel.map((along, axis) => first[axis] + step[axis] * along);
      const facts = overlays[0].values[at] ? overlays.map((each) => each.describe(each.values[at])) : ["not labelled"];
      readout.textContent = [`Voxel ${index.slice(0, viewer.planes[0].letters ? 3 : 2).join(", ")}`, ...facts].join(" · ");
    },
    change(choice) {
      const from = scene.voxel, { overlay } = Object.assign(scene, choice);
      if (overlay.patchy && overlay.slices === undefined) overlay.slices = filledSlices(overlay.values, overlays[0].values, size);
      if (overlay.slices) scene.voxel = scene.voxel.map((at, axis) => snap(at, from[axis], overlay.slices[axis]));
      opacity.value = scene.overlay.opacity;
      legend.replaceChildren(...scene.overlay.legend);
      buttons.forEach((button, which) => button.setAttribute("aria-pressed", overlays[which] === scene.overlay));
      views.forEach((view) => view.draw());
      scene.describe(scene.voxel);
    },
  };
  const views = viewer.planes.map((plane) => planeView(plane, scene));
  buttons.forEach((button, which) => button.onclick = () => scene.change({ overlay: overlays[which] }));
  opacity.oninput = () => scene.change({ overlay: Object.assign(scene.overlay, { opacity: opacity.valueAsNumber }) });
  const channels = chooser("Image", viewer.images.map((each) => each.name), (which) => scene.change({ image: images[which] }));
  document.getElementById("viewer").prepend(element("div", { class: "screen" },
    element("div", { class: "bar" }, element("div", {}, ...buttons), element("label", {}, "Opacity", opacity), channels, legend),
    element("div", { class: "planes" }, ...views.map((view) => view.node)), readout));
}
