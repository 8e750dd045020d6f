// Bundles the front end into the Python package: every entry point, or only those named.
// With --check, only says whether the bundles are up to date.
import { existsSync, readdirSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const STATIC = new URL("../../src/hearts_widget/widget/static/", import.meta.url);
const MOST_BYTES = 250_000;
const BANNER = "// Generated from js/src by `npm run build`: do not edit. Credits: CREDITS.txt.";
/** The table's parts that keep their style sheets beside their code. */
const PARTS = ["shell", "stepping", "inspector", "review", "people"];

const filesIn = (folder, pattern) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);

const mainOf = (folder) => ({
  script: filesIn(folder, /^main\.tsx?$/)[0],
  sheets: filesIn(folder, /^main\.css$/),
});

const ENTRIES = {
  widget: {
    script: "src/widget.tsx",
    sheets: ["src/styles/index.css", ...PARTS.flatMap((part) => filesIn(`src/${part}`, /\.css$/))],
  },
  exercise: mainOf("src/exercise"),
  replay: mainOf("src/replay"),
  guest: mainOf("src/people/page"),
  invitation: mainOf("src/people/card"),
};

async function bundle(options) {
  const { outputFiles } = await build({
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome111", "firefox115", "safari16.4"],
    ...options,
  });
  return outputFiles[0].text;
}

async function entryPoint({ script, sheets }) {
  const contents = sheets.map((sheet) => `@import "./${sheet}";`).join("");
  const styles = await bundle({ stdin: { contents, loader: "css", resolveDir: "." } });
  return bundle({
    entryPoints: [script],
    format: "esm",
    loader: { ".webp": "dataurl" },
    define: { STYLES: JSON.stringify(styles) },
    banner: { js: BANNER },
  });
}

async function credits() {
  const licence = (name) => readFile(`node_modules/${name}/LICENSE`, "utf8");
  const parts = [
    await readFile("CREDITS.txt", "utf8"),
    `Preact\n\n${await licence("preact")}`,
    `svgpath\n\n${await licence("svgpath")}`,
    `Roboto Slab\n\n${await licence("@fontsource/roboto-slab")}`,
  ];
  return parts.join(`\n${"-".repeat(79)}\n`).replaceAll("\r\n", "\n");
}

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});

async function deliver(name, text) {
  const file = new URL(name, STATIC);
  if (existsSync(file) && (await readFile(file, "utf8")) === text) return;
  if (values.check) {
    throw new Error(`static/${name} is stale: run "npm run build" in js/ and commit the result.`);
  }
  await writeFile(file, text);
}

await mkdir(STATIC, { recursive: true });
await deliver("CREDITS.txt", await credits());
for (const name of positionals.length > 0 ? positionals : Object.keys(ENTRIES)) {
  if (!(name in ENTRIES)) throw new Error(`${name} is not one of ${Object.keys(ENTRIES)}.`);
  if (!ENTRIES[name].script) continue;
  const script = await entryPoint(ENTRIES[name]);
  const bytes = Buffer.byteLength(script);
  if (bytes > MOST_BYTES) throw new Error(`${name}.js is ${bytes} bytes, over ${MOST_BYTES}.`);
  await deliver(`${name}.js`, script);
  console.log(`${name}.js: ${bytes} bytes`);
}
