import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'renderer',
  plugins: [svelte({ configFile: false })],
  // The content security policy allows no inlined files.
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    target: 'esnext',
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
    license: true,
  },
  logLevel: 'warn',
});
