import { tool, useRunwire } from '../support/runwire.ts'

export const runwire = useRunwire({
  env: { RUNWIRE_ALLOWED_HOSTS: '127.0.0.1', RUNWIRE_MAX_HTTP_TOOL_CALLS: '3' },
  tools: [
    tool('refund', (_input, { endUserId, groups }) => `Refunded ${endUserId} of ${groups}`),
    tool('note', () => 'Noted'),
    tool('look', () => 'Seen', { readOnly: true }),
  ],
})
export const { api } = runwire
