// Bundles the front end into the Python package: every entry point, or only those named.
// With --check, only says whether the bundles are up to date.
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import loadWabt from "wabt";

const STATIC = new URL("../../src/hearts_widget/static/", import.meta.url);
const MOST_BYTES = 330_000;
const BANNER = "// Generated from js/src by `npm run build`: do not edit. Credits: CREDITS.txt.";
const ENTRIES = [
  "widget",
  "exercise",
  "replay",
  "answers",
  "live",
  "worker",
  "guest",
  "invitation",
  "room",
];

const assembler = {
  name: "WebAssembly text",
  setup: (builder) =>
    builder.onLoad({ filter: /\.wat$/ }, async ({ path }) => {
      const module = (await loadWabt()).parseWat(path, await readFile(path));
      return { contents: module.toBinary({}).buffer, loader: "binary" };
    }),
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

async function entryPoint(name) {
  const [script, sheet] = [["tsx", "ts"], ["css"]].map((endings) =>
    endings.map((ending) => `src/entries/${name}.${ending}`).find(existsSync),
  );
  const styles = sheet ? await bundle({ entryPoints: [sheet] }) : "";
  return bundle({
    entryPoints: [script],
    format: "esm",
    loader: { ".webp": "dataurl" },
    plugins: [assembler],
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
for (const name of positionals.length > 0 ? positionals : ENTRIES) {
  if (!ENTRIES.includes(name)) throw new Error(`${name} is not one of ${ENTRIES}.`);
  const script = await entryPoint(name);
  const bytes = Buffer.byteLength(script);
  if (bytes > MOST_BYTES) throw new Error(`${name}.js is ${bytes} bytes, over ${MOST_BYTES}.`);
  await deliver(`${name}.js`, script);
  console.log(`${name}.js: ${bytes} bytes`);
}
