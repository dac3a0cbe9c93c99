import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Vite would load graphql's ES build beside the CommonJS one that Node gives every library.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 180_000,
    hookTimeout: 120_000,
    restoreMocks: true,
    // The tests that need PostgreSQL spend much of their time waiting out leases.
    maxWorkers: process.env.DATABASE_URL ? 4 : 2,
    isolate: false,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
  },
})
