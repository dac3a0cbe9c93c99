import { defineConfig } from 'vitest/config'
import { BaseSequencer } from 'vitest/node'
import { nodeFlags } from './test/support/node-flags.ts'

/** The longest files go first, so that none is left to run alone. The fault tests mostly wait. */
const longest = [
  'faults/leases',
  'console/',
  'limits/memory',
  'faults/',
  'limits/',
  'access/leaks',
  'changing/',
  'http-tools/',
  'end-users/',
  'query-plans',
  'compatibility/',
  'models/fallback',
  'daemon/',
  '',
]

class LongestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => longest.findIndex((part) => moduleId.includes(`/test/${part}`))
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b))
  }
}

/** These test what lies outside the database, such as a provider's dialect, so CI runs them on the embedded one alone. */
const alikeOnBoth = [
  'test/{unit,daemon,client,console}/**',
  'test/{access/leaks,cli,files/reading,models/fallback}.test.ts',
  'test/{provider*,*-recordings,call-fragments,chat-only-fallback,tool-schemas,images,model-list}.test.ts',
  'test/{docs,examples,cli-load,settings,chaos-checker}.test.ts',
  'test/models/{config,dialects,facts,requests,web-search,refusal-wording,exact-numbers}.test.ts',
  'test/mcp/{config,reference-servers,unruly-server}.test.ts',
  'test/protocols/connect-a-ui.test.ts',
  'test/limits/{limits,memory,origins,odd-values}.test.ts',
  'test/{access/rights,context,any-history,catalog,faults/careless-subscribers}.test.ts',
  'test/recordings/**',
  'test/webhooks/{guard,https}.test.ts',
]

export default defineConfig({
  // Vite would load graphql's ES build beside the CommonJS one that Node gives every library.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: process.env.SECOND_PASS ? alikeOnBoth : [],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 180_000,
    hookTimeout: 120_000,
    restoreMocks: true,
    // Many tests wait out leases and retries, most of all those that need PostgreSQL.
    maxWorkers: process.env.DATABASE_URL ? 5 : 4,
    sequence: { sequencer: LongestFirst },
    isolate: false,
    execArgv: nodeFlags,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 25 } },
  },
})
