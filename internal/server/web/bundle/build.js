// Bundles the editor and the maths into ../static/bundle, with the licences of what is in them.
import { build } from "esbuild";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const outdir = "../static/bundle";
rmSync(outdir, { recursive: true, force: true });

const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: ["editor.js", "maths.js"],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  loader: { ".woff2": "file" },
  // Every browser that runs the page takes the first format of a font.
  external: ["*.woff", "*.ttf"],
});

const packages = new Set(Object.keys(metafile.inputs).flatMap((path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const licences = [...packages].sort().map((dir) => {
  const file = readdirSync(dir).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${dir} has no licence`);
  return `${dir.replace("node_modules/", "")}\n\n${readFileSync(`${dir}/${file}`, "utf8")}`;
});
writeFileSync(`${outdir}/licences.txt`, licences.join("\n\n"));
