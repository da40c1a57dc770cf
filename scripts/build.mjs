// Builds each browser part into service/whosup/static/. Names on the command line build only those parts.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const parts = { web: "web", foundry: "foundry-module", owlbear: "owlbear-extension" };
const version = /__version__ = "(.+)"/.exec(readFileSync(join(root, "service/whosup/__init__.py"), "utf8"))[1];

/** Every phrase in the `<language>/*.json` files of the given folders, by language. */
function phrases(folders) {
  const languages = {};
  for (const folder of folders.map((name) => join(root, name)).filter(existsSync)) {
    for (const file of readdirSync(folder, { recursive: true }).sort()) {
      if (!file.endsWith(".json")) continue;
      const language = file.split(/[\\/]/)[0];
      languages[language] = { ...languages[language], ...JSON.parse(readFileSync(join(folder, file), "utf8")) };
    }
  }
  return languages;
}

/** esbuild's options for one part. `import phrases from "whosup:language"` gets the shared phrases and the part's own. */
function options(...ownLanguageFolders) {
  const folders = ["service/whosup/protocol/language", "web/language", ...ownLanguageFolders];
  const language = {
    name: "language",
    setup(build) {
      build.onResolve({ filter: /^whosup:language$/ }, ({ path }) => ({ path, namespace: "whosup" }));
      build.onLoad({ filter: /./, namespace: "whosup" }, () => ({
        contents: JSON.stringify(phrases(folders)),
        loader: "json",
      }));
    },
  };
  return {
    absWorkingDir: root,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    define: { WHOSUP_VERSION: JSON.stringify(version) },
    plugins: [language],
  };
}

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
