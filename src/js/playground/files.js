// The ways in and out: the address, files that are opened, and files that are saved.

const MOST_BYTES = 64 << 20;

/**
 * @param {BlobPart} bytes
 * @param {GenericTransformStream} transform
 */
async function transformed(bytes, transform) {
  let size = 0;
  const limit = new TransformStream({
    transform(piece, output) {
      if ((size += piece.length) > MOST_BYTES) throw new Error("it holds more than 64 MiB");
      output.enqueue(piece);
    },
  });
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(transform).pipeThrough(limit)).arrayBuffer());
}

/**
 * What follows the # of a link: JSON, deflated, in base64 for addresses.
 * @param {object} state
 */
async function packLink(state) {
  const bytes = await transformed(JSON.stringify(state), new CompressionStream("deflate"));
  return `map=${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
}

/**
 * @param {string} text
 * @returns {Promise<{map: string, settings: Record<string, string[]>}>}
 */
async function unpackLink(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replace(/^#map=/, "").replace(/-/g, "+").replace(/_/g, "/")), (letter) => letter.charCodeAt(0));
    const { map, settings } = JSON.parse(new TextDecoder().decode(await transformed(bytes, new DecompressionStream("deflate"))));
    return { map: map.toString(), settings: { ...settings } };
  } catch {
    throw new Error("it is damaged or cut short; ask for the whole of it again");
  }
}

/**
 * The browser decodes what the WebAssembly cannot, into a PPM image. What is clear is as it looks on white.
 * @param {File} file
 */
async function imageAsPpm(file) {
  const image = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("this image is damaged, or of a kind that the browser cannot read; save it as PNG");
  });
  const { width, height } = image;
  if (width * height > 2 ** 20) throw new Error(`the image is ${width}x${height}, over the playground's limit of 1,048,576 cells; scale it down to a pixel for each cell`);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0);
  return new Blob([`P6 ${width} ${height} 255\n`, pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 < 3)]).arrayBuffer();
}

/**
 * Of several files, the map is the one that is no tileset, template or picture of tiles.
 * @param {File[]} files
 * @returns {Promise<Question & {kind: "read"}>}
 */
async function questionToRead(files) {
  if (files.some(({ size }) => size > MOST_BYTES)) throw new Error("it is over the playground's limit of 64 MiB; use the command");
  /** @type {(file: File) => boolean} */
  const isImage = ({ name }) => /\.(png|jpe?g|gif|webp)$/i.test(name);
  const maps = files.filter((file) => !isImage(file) && !/\.(tsx|tsj|tx|tj|prj|scen)$/i.test(file.name));
  const map = maps.find(({ name }) => /\.(tm[xj]|ya?ml)$/i.test(name)) ?? maps.find(({ name }) => !/\.csv$/i.test(name)) ?? maps[0] ?? files[0];
  if (isImage(map)) return { kind: "read", map: await imageAsPpm(map), options: { name: map.name, input_format: "ppm" } };
  const others = await Promise.all(files.filter((file) => file !== map).map(async (file) => [file.name, await file.arrayBuffer()]));
  return { kind: "read", map: await map.arrayBuffer(), options: { name: map.name, files: Object.fromEntries(others) } };
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * The panels as they stand on the page, each under its caption.
 * @param {View[]} views
 */
function savePicture(views) {
  const [whole, density] = [byId("panels").getBoundingClientRect(), window.devicePixelRatio];
  const bottom = Math.max(...views.map(({ canvas }) => canvas.getBoundingClientRect().bottom));
  const canvas = Object.assign(document.createElement("canvas"), { width: whole.width * density, height: (bottom - whole.top) * density });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { backgroundColor, color } = getComputedStyle(document.body);
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(density, density);
  Object.assign(pen, { fillStyle: color, font: "16px sans-serif" });
  for (const view of views) {
    const { left, top, width, height } = view.canvas.getBoundingClientRect();
    pen.drawImage(view.canvas, left - whole.left, top - whole.top, width, height);
    pen.fillText(`${view.panel.label}: ${view.status.textContent}`, left - whole.left + 12, top - whole.top - 10, width - 24);
  }
  canvas.toBlob((picture) => picture && download("gridpath.png", picture));
}
