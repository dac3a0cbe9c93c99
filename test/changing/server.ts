import { beforeEach } from 'vitest'
import { configFile } from '../mcp/support/mcp.ts'
import { camera } from '../support/images.ts'
import { tool, useRunwire } from '../support/runwire.ts'
import { gate } from '../support/stand-in/stand-in.ts'
import { allowPrivate } from '../webhooks/support/receiver.ts'

/** What the tools that act have done. */
export const effects = []
export const slow = { begun: gate(), end: gate() }
export const mcpConfig = configFile()

export const runwire = useRunwire({
  env: { ...allowPrivate, RUNWIRE_MODEL_RETRIES: '0', RUNWIRE_MCP_CONFIG: mcpConfig },
  tools: [
    tool('refund', ({ order }) => `Refund ${effects.push(order)} of order ${order}`),
    tool('look', () => `Look ${effects.push('look')}`, { readOnly: true }),
    tool('slow', () => slow.begun.open() ?? slow.end.opened),
    camera,
  ],
})
export const { api } = runwire

beforeEach(() => {
  effects.length = 0
  Object.assign(slow, { begun: gate(), end: gate() })
})
