import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  // CodeMirror writes its own style sheets.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "media-src blob:",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** In the page itself, so that it holds on any static host. The development server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: { "http-equiv": "Content-Security-Policy", content: POLICY },
      injectTo: "head-prepend",
    },
  ],
};

/** WebKit runs a worker's entry a second time when a lazy chunk imports from it, so no chunk may. */
const unsharedEntry: Plugin = {
  name: "unshared-entry",
  options: (options) => ({ ...options, preserveEntrySignatures: "strict" }),
  generateBundle(_, bundle) {
    const chunks = Object.values(bundle).filter((each) => each.type === "chunk");
    const imported = new Set(
      chunks.flatMap(({ imports, dynamicImports }) => [...imports, ...dynamicImports]),
    );
    const shared = chunks.find(({ isEntry, fileName }) => isEntry && imported.has(fileName));
    if (shared) this.error(`A chunk imports the worker's entry, ${shared.fileName}.`);
  },
};

export default defineConfig({
  base: "./",

  worker: {
    format: "es",
    plugins: () => [unsharedEntry],
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            // All that a worker starts with in one chunk: many small ones compress badly.
            { name: "engine", tags: ["$initial"], priority: 1 },
            // These are wanted together, and would be thirty requests, five deep.
            { name: "game", test: /src[\\/]game[\\/][^\\/]+$/ },
          ],
        },
      },
    },
  },
  build: {
    target: "es2023",
    modulePreload: { polyfill: false },
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
  },
  plugins: [
    react(),
    contentSecurityPolicy,
    VitePWA({
      registerType: "prompt",
      injectRegister: false,
      workbox: { globPatterns: ["**/*.{html,js,css,svg,png,wasm,zip}"], clientsClaim: true },
      manifest: {
        name: "HPI Explorer",
        short_name: "HPI Explorer",
        description: "Browse, check and repack the archives of Total Annihilation and TA: Kingdoms",
        theme_color: "#0b6e78",
        background_color: "#ffffff",
        icons: [
          { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png" },
        ],
      },
    }),
  ],
});
