// Builds the installable module. Whoever serves it adds `manifest` and `download`, which only they know.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

export default async function ({ root, out, version, options }) {
  const manifest = JSON.parse(readFileSync(join(root, "foundry-module/module.json"), "utf8"));
  writeFileSync(join(out, "module.json"), `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);
  cpSync(join(root, "foundry-module/whosup.css"), join(out, "whosup.css"));
  cpSync(join(root, "LICENSE"), join(out, "LICENSE"));
  const entryPoints = { whosup: "foundry-module/src/index.ts" };
  await build({ ...options("foundry-module/language"), entryPoints, outdir: out });
}
