// The steps of scripts/runtime.py that need Node.
//   worker OUT              bundles the worker
//   compile LEVEL IN OUT …  rewrites zip files with bytecode for Pyodide's Python in place of source
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const COMPILE = `
import importlib.util, marshal, zipfile

def rewrite(level):
    with zipfile.ZipFile("in.zip") as source, zipfile.ZipFile("out.zip", "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=level)
                name, data = name + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            target.writestr(name, data)

rewrite`;

const [step, ...rest] = process.argv.slice(2);
if (step === "worker") {
  await build({
    entryPoints: [fileURLToPath(new URL("../web/src/worker/main.ts", import.meta.url))],
    outfile: rest[0],
    bundle: true,
    minify: true,
    // Pyodide finds some of its own functions by name.
    keepNames: true,
    format: "esm",
    target: "es2022",
    external: ["node:*", "ws"],
    logLevel: "error",
  });
} else {
  const python = await loadPyodide();
  const rewrite = python.runPython(COMPILE);
  while (rest.length) {
    const [level, from, to] = rest.splice(0, 3);
    python.FS.writeFile("in.zip", readFileSync(from));
    rewrite(Number(level));
    writeFileSync(to, python.FS.readFile("out.zip"));
  }
}
