// Makes the package and the playground of the WebAssembly in build-js/wasm. ./dev js runs it, from the project's root.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

import { split } from "./package/streams.mjs";

const modules = resolve("build-js/node_modules");
const { build } = createRequire(`${modules}/`)("esbuild");
const read = (path) => readFileSync(path, "utf8");
const [, version] = read("CMakeLists.txt").match(/project\(gridpath VERSION (\S+)/);

/** Within the bundle, it needs nothing of a bundler or a server. */
function embedding(module) {
  const contents = execFileSync("xz", ["--check=crc32", "--lzma2=preset=9e,dict=2MiB,lc=2,pb=0"], { input: split(readFileSync(`build-js/wasm/${module}.wasm`)) });
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^gridpath\.wasm$/ }, ({ path }) => ({ path, namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, () => ({ contents, loader: "binary" }));
    // The unpacker asks for Node's streams, which are globals everywhere.
    bundler.onResolve({ filter: /^stream\/web$/ }, ({ path }) => ({ path, namespace: "globals" }));
    bundler.onLoad({ filter: /./, namespace: "globals" }, () => ({ contents: "module.exports = globalThis" }));
  };
  return { name: "wasm", setup };
}

/** With the licences of the libraries that it holds. */
async function bundle(entry, format, module) {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry], format, bundle: true, minify: true, target: "es2022", nodePaths: [modules], plugins: [embedding(module)],
    tsconfigRaw: {}, write: false, metafile: true,
  });
  const libraries = new Set(Object.keys(metafile.inputs).map((path) => path.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1]).filter(Boolean));
  // One that has no such file has its notice in a comment, which is kept.
  const licences = [...libraries].filter((name) => existsSync(`${modules}/${name}/LICENSE`)).map((name) => `${name}\n\n${read(`${modules}/${name}/LICENSE`)}`);
  return `${outputFiles[0].text}/*! This holds code of other projects, under their licences.\n\n${licences.join("\n")}*/\n`;
}

async function makePackage() {
  const folder = "build-js/package";
  rmSync(folder, { recursive: true, force: true });
  execFileSync(`${modules}/.bin/tsc`, ["--project", "src/js/package"], { stdio: "inherit" });
  writeFileSync(`${folder}/index.js`, await bundle("src/js/package/index.ts", "esm", "package_module"));
  writeFileSync(`${folder}/README.md`, read("docs/javascript.md"));
  writeFileSync(`${folder}/package.json`, JSON.stringify({
    name: "gridpath-search",
    version,
    description: "Fast, honest pathfinding on grids",
    type: "module",
    types: "index.d.ts",
    main: "index.js",
    exports: { types: "./index.d.ts", default: "./index.js" },
    sideEffects: false,
    engines: { node: ">=18" },
  }, null, 2));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", ".."], { cwd: folder });
  return `build-js/gridpath-search-${version}.tgz`;
}

async function makePlayground() {
  const examples = readdirSync("maps").filter((name) => /\.(txt|json|map)$/.test(name) && name !== "land-cover.txt").map((name) => [name, read(`maps/${name}`)]);
  const slots = {
    data: JSON.stringify(Object.fromEntries(examples)).replaceAll("<", "\\u003c"),
    // Neither may stand in a script element. In a string or a pattern, the escape means the same.
    worker: (await bundle("src/js/playground/worker.ts", "iife", "playground_module")).replace(/<(?=!--|\/?script)/gi, "\\x3c"),
  };
  const fill = (_, name) => slots[name] ?? read([`src/js/playground/${name}`, `src/render/pages/${name}`].find(existsSync));
  writeFileSync("build-js/playground.html", read("src/js/playground/playground.html").replace(/\{\{([\w.]+)\}\}/g, fill));
  return "build-js/playground.html";
}

console.log(`${await makePackage()}\n${await makePlayground()}`);
