import { fileURLToPath } from 'node:url'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

const server = 'http://127.0.0.1:4000'

export default defineConfig({
  base: './',
  plugins: [react()],
  resolve: { alias: { 'runwire/client': fileURLToPath(new URL('../src/client/index.ts', import.meta.url)) } },
  build: { outDir: '../dist/console', emptyOutDir: true, reportCompressedSize: false, chunkSizeWarningLimit: 1000 },
  server: { proxy: { '/graphql': { target: server, ws: true }, '/frames': server } },
})
