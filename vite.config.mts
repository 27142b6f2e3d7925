import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

// Shared by the window and the practice site. scripts/lib/targets.mjs gives each its root.
export default defineConfig({
  plugins: [react()],
  logLevel: 'warn',
  build: {
    target: 'chrome120',
    modulePreload: false,
    reportCompressedSize: false,
    // In kB. Both sites load from the local disk.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      // On a slow computer, its table looks like an error.
      checks: { bundlerTimings: false },
      // Names carry no hash, so a rebuild replaces files and never strands an open window.
      output: {
        entryFileNames: 'assets/[name].js',
        chunkFileNames: 'assets/[name].js',
        assetFileNames: 'assets/[name][extname]',
      },
    },
  },
});
