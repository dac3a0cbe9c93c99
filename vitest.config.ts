import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Vite would load graphql's ES build beside the CommonJS one that Node gives every library.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    restoreMocks: true,
    maxWorkers: 2,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
  },
})
