// Builds the web table.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

export default async function ({ root, out, options }) {
  cpSync(join(root, "web/src/table/page"), out, { recursive: true });
  await build({ ...options("web/src/table/language"), entryPoints: { table: "web/src/table/main.ts" }, outdir: out });
}
