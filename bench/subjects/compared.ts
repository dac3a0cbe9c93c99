import { sseUser } from '../clients/sse-user.ts'
import { benchFile } from '../lab.ts'
import { inTurn } from '../rounds.ts'
import { peers } from './peers.ts'
import { startRunwire } from './runwire.ts'

async function startRelay(lab) {
  const { url, pid } = await lab.startServer([benchFile('servers/relay.js')])
  return { pid, pids: [pid], connect: () => sseUser(url) }
}

/** What is compared. Ratios are to the first, and goals are for the second. */
export const compared = ({ options }) => [
  { name: 'Relay', start: startRelay },
  { name: 'Runwire', start: startRunwire },
  ...(options.embedded ? [{ name: 'Runwire embedded', start: (lab) => startRunwire(lab, { embedded: true }) }] : []),
  ...(options.peers ? peers : []),
]

export function startCompared(lab) {
  const kinds = compared(lab)
  return inTurn(kinds.length, async (index) => ({ name: kinds[index].name, ...(await kinds[index].start(lab)) }))
}
