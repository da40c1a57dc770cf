// Builds each browser part into service/whosup/static/. Names on the command line build only those parts.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { options, root, version } from "./options.mjs";

const parts = { web: "web", foundry: "foundry-module", owlbear: "owlbear-extension" };
const wanted = process.argv.slice(2);
for (const [name, folder] of Object.entries(parts)) {
  const script = join(root, folder, "build.mjs");
  if ((wanted.length && !wanted.includes(name)) || !existsSync(script)) continue;
  const out = join(root, "service/whosup/static", name);
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  const { default: build } = await import(pathToFileURL(script));
  await build({ root, out, version, options });
}
