import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

const TESTS = ["**/*.test.ts", "e2e/**", "src/dev/testing/**"];
const CORE = ["bytes", "hapi", "assets", "layering", "export", "check", "engine"];
const TOOLING = ["example", "bench", "fuzz", "testing"];

/** Each room of src/ and the rooms that it may import (docs/architecture.md). */
const MAY_IMPORT = {
  bytes: [],
  hapi: ["bytes"],
  assets: ["bytes"],
  layering: ["bytes", "hapi", "assets"],
  export: ["bytes", "hapi", "assets", "layering"],
  check: ["bytes", "hapi", "assets", "layering"],
  engine: CORE,
  worker: CORE,
  node: CORE,
  library: [...CORE, "node"],
  cli: [...CORE, "node"],
  ui: ["bytes", "assets", "layering"],
};
const ROOMS = [...Object.keys(MAY_IMPORT), ...TOOLING];

function roomRules(room, allowed) {
  const closed = ROOMS.filter((other) => other !== room && !allowed.includes(other));
  const isCore = CORE.includes(room);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${closed.join("|")})/`,
      allowTypeImports: room === "ui",
      message: `${room}/ may import only: ${allowed.join(", ") || "itself"}.`,
    },
  ];
  if (!["node", "cli"].includes(room))
    patterns.push({ regex: "^node:", message: "Only node/ and cli/ use Node." });
  if (room !== "ui") patterns.push({ regex: "^(react|zustand)", message: "Only ui/ uses React." });
  const platformGlobals = ["window", "document", "navigator", "self", "Worker", "File", "process", "Buffer"];
  return {
    files: [`src/${room}/**`],
    ignores: [...TESTS, "src/formats/hapi/kernel/build-kernel.ts"],
    rules: {
      "@typescript-eslint/no-restricted-imports": ["error", { patterns }],
      "no-restricted-globals": ["error", ...(isCore ? platformGlobals : [])],
    },
  };
}

export default defineConfig(
  globalIgnores(["dist", "lib", "test-results", "src/formats/hapi/kernel/generated"]),
  js.configs.recommended,
  {
    files: ["**/*.ts", "**/*.tsx"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": [
        "error",
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
    },
  },
  { files: ["src/ui/**"], extends: [reactHooks.configs.flat.recommended] },
  Object.entries(MAY_IMPORT).map(([room, allowed]) => roomRules(room, allowed)),
  {
    files: ["src/formats/hapi/kernel/assembly/**"],
    rules: {
      // `inline.always(call())` is how a call is inlined, whatever it returns.
      "@typescript-eslint/no-confusing-void-expression": "off",
      // AssemblyScript sees that `while (true)` never falls through, but not that `for (;;)` does not.
      "@typescript-eslint/no-unnecessary-condition": ["error", { allowConstantLoopConditions: true }],
    },
  },
  {
    files: TESTS,
    rules: {
      "@typescript-eslint/explicit-module-boundary-types": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
);
