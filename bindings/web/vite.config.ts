import { defineConfig } from "vite";

export default defineConfig({
  // Any folder of any host can then serve the files.
  base: "./",
  worker: { format: "es" },
  build: { modulePreload: false },
});
