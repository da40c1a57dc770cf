// Bundles Chalkboard's page into the folder that is given.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { options } from "../../../scripts/options.mjs";

await build({
  ...options(),
  entryPoints: [fileURLToPath(new URL("page.ts", import.meta.url))],
  outdir: process.argv[2],
});
