// Builds doomdie.html: the page, its styles and the engine as WebAssembly, in one file.
// `node build.js ENGINE.wasm` uses an engine that is built already.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const MAX_BYTES = 6_000_000;

const path = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));
const text = (/** @type {string} */ name) => readFileSync(path(name), "utf8");

function buildEngine() {
  const options = [
    "--locked",
    "--package=doomdie-engine",
    "--profile=page",
    `--target=${TARGET}`,
    "--target-dir=target/page",
  ];
  // A designer's script may nest deeply, and needs more stack than the usual 1 MiB leaves.
  const flags = `--config=target.${TARGET}.rustflags=["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=${4 << 20}"]`;
  execFileSync("cargo", ["build", ...options, flags], { cwd: path(".."), stdio: "inherit" });
  return path(`../target/page/${TARGET}/page/doomdie_engine.wasm`);
}

function bundle(/** @type {string} */ name) {
  const built = buildSync({ entryPoints: [path(name)], bundle: true, minify: true, write: false, charset: "utf8" });
  return built.outputFiles.map((file) => file.text).join("");
}

const engine = gzipSync(readFileSync(process.argv[2] ?? buildEngine()), { level: 9 }).toString("base64");
const script = bundle("src/standalone.js");
const icon = `data:image/svg+xml,${encodeURIComponent(text("src/icon.svg"))}`;
const styles = (/** @type {string} */ name) =>
  bundle(name === "report.css" ? "../src/report/html/report.css" : `src/${name}`);

// Nothing but this script runs, and nothing is fetched or sent.
const hash = createHash("sha256").update(script).digest("base64");
const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
const scripts = [
  `<script id="worker" type="text/plain">${bundle("src/transport/worker.js")}</script>`,
  `<script id="engine" type="text/plain">${engine}</script>`,
  `<script>${script}</script>`,
];

const page = text("src/index.html")
  .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<title>`)
  .replaceAll('"icon.svg"', `"${icon}"`)
  .replace(/<link rel="stylesheet" href="(.*)">/g, (_, name) => `<style>${styles(name)}</style>`)
  .replace(/<script type="module".*/, () => scripts.join("\n"));

const size = Buffer.byteLength(page);
writeFileSync(path("../doomdie.html"), page);
console.log(`doomdie.html: ${size.toLocaleString("en")} bytes`);
if (size >= MAX_BYTES) throw new Error("the page has to stay under 6 MB");
