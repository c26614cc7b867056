// The layers of src/ui/ (docs/architecture.md). eslint.config.js says what it may import from the rest of src/.
import { dirname, join, relative, resolve, sep } from "node:path";

const UI = join(import.meta.dirname, "src/ui");
/** Each may import only itself and those before it. A file at the top of ui/ is the entry, and may import any. */
const LAYERS = [
  "bridge",
  "model",
  "controls",
  "controls/text",
  "controls/art",
  "controls/scene",
  "controls/viewers",
  "views",
  "shell",
  "",
];
const WITHOUT_REACT = ["bridge", "model"];
const REACT = /^(?!zustand\/vanilla)(react|zustand|lucide-react|@tanstack\/react-)/;

const folderOf = (file) => relative(UI, dirname(file)).replaceAll(sep, "/");
const layerOf = (folder) => (folder.startsWith("views/") ? "views" : folder);

function faultOf(file, specifier) {
  const from = folderOf(file);
  if (!LAYERS.includes(layerOf(from))) return `ui/${from}/ is no layer. Add it to eslint.ui.js.`;
  if (!specifier.startsWith("."))
    return WITHOUT_REACT.includes(from) && REACT.test(specifier) && `ui/${from}/ uses no React.`;
  const to = folderOf(resolve(dirname(file), specifier));
  if (to.startsWith("..")) return false;
  if (layerOf(from) === "views" && layerOf(to) === "views")
    return (
      !`${to}/`.startsWith(`${from}/`) &&
      "A view imports only its own subfolders. Move what views share to controls/."
    );
  return (
    LAYERS.indexOf(layerOf(to)) > LAYERS.indexOf(layerOf(from)) &&
    `ui/${from}/ may not import ui/${to}, a later layer.`
  );
}

/** Unlike no-restricted-imports, it resolves paths and sees import(). */
const layers = {
  create: (context) => ({
    "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration[source]"({ source }) {
      const message = typeof source.value === "string" && faultOf(context.filename, source.value);
      if (message) context.report({ node: source, message });
    },
  }),
};

export default [
  {
    files: ["src/ui/**/*.{ts,tsx}"],
    plugins: { ui: { rules: { layers } } },
    rules: {
      "ui/layers": "error",
      // The model's commands report their own failures, so a handler need not wait for one.
      "@typescript-eslint/no-misused-promises": ["error", { checksVoidReturn: { attributes: false } }],
    },
  },
  {
    // It gets these through its Platform, so that it runs in Node.
    files: ["src/ui/model/**"],
    rules: {
      "no-restricted-globals": [
        "error",
        ...[
          "window",
          "document",
          "navigator",
          "location",
          "history",
          "indexedDB",
          "addEventListener",
          "Worker",
        ],
      ],
    },
  },
];
