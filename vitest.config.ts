import { defineConfig } from 'vitest/config'
import { BaseSequencer } from 'vitest/node'
import { nodeFlags } from './test/support/node-flags.ts'

/** The fault tests mostly wait, so they go first, and the others use the processor meanwhile. */
class FaultsFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) =>
      ['/test/faults/leases.', '/test/faults/', ''].findIndex((part) => moduleId.includes(part))
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b))
  }
}

export default defineConfig({
  // Vite would load graphql's ES build beside the CommonJS one that Node gives every library.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 180_000,
    hookTimeout: 120_000,
    restoreMocks: true,
    // Many tests wait out leases and retries, most of all those that need PostgreSQL.
    maxWorkers: process.env.DATABASE_URL ? 4 : 3,
    sequence: { sequencer: FaultsFirst },
    isolate: false,
    execArgv: nodeFlags,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
  },
})
