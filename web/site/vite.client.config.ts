// The client as one module, which the server has at /client.js.

import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    lib: { entry: "../client/dist/index.js", formats: ["es"], fileName: "client" },
    rolldownOptions: { output: { minify: true, codeSplitting: false } },
  },
});
