// Builds the Owlbear Rodeo extension. Every address in it is relative, so it works under any path.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

export default async function ({ root, out, version, options }) {
  const files = join(root, "owlbear-extension/public");
  cpSync(files, out, { recursive: true });
  cpSync(join(root, "web/src/table/page/icon.svg"), join(out, "logo.svg"));
  const manifest = JSON.parse(readFileSync(join(files, "manifest.json"), "utf8"));
  writeFileSync(join(out, "manifest.json"), JSON.stringify({ ...manifest, version }, null, 2));
  await build({
    ...options("owlbear-extension/language"),
    entryPoints: ["owlbear-extension/src/background.ts", "owlbear-extension/src/panel.ts"],
    outdir: out,
  });
}
