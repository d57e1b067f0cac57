import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that `dist` can be served from any folder.
  base: "./",
  build: { target: "es2022", chunkSizeWarningLimit: 1000 },
  worker: { format: "es" },
});
