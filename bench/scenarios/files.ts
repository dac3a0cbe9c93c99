import { addDocument, pdfOf } from '../../test/support/documents.ts'
import { inTurn, medians } from '../rounds.ts'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const wordOf = (number) => `w${((number * 7919) % 9000).toString(36)}`
const lineOf = (number) =>
  Array.from({ length: 14 }, (_, index) => wordOf((number * 14 + index) ** 2 % 99_991)).join(' ')
const pagesOf = (count) =>
  Array.from({ length: count }, (_, page) => Array.from({ length: 40 }, (_, line) => lineOf(page * 40 + line)))

/** Each of the other client's requests reads and writes nothing large, so its time is how late the server is. */
async function load(runwire, pages) {
  const [pdf, other, agentId] = [pdfOf(pagesOf(pages)), await runwire.connect(), await runwire.api.createAgent()]
  const began = performance.now()
  let [seconds, slowestMs] = [0, 0]
  const adding = addDocument(runwire.api, `${pages}.pdf`, pdf, {}, 'id').finally(() => {
    seconds = (performance.now() - began) / 1000
  })
  while (!seconds) {
    const asked = performance.now()
    await other.request('mutation ($agentId: ID!) { createSession(input: { agentId: $agentId }) { session { id } } }', {
      agentId,
    })
    slowestMs = Math.max(slowestMs, performance.now() - asked)
    await new Promise((resolve) => setTimeout(resolve, 20))
  }
  await adding
  return { name: `${pages} pages`, seconds, slowestMs }
}

export async function files(lab) {
  const runwire = await startRunwire(lab)
  await load(runwire, 20)
  printTable(
    'A PDF becomes a document',
    [await load(runwire, 30), await load(runwire, 300)],
    [
      { key: 'seconds', label: 'Upload, reading and indexing, s', goal: 11 },
      { key: 'slowestMs', label: "Another client's slowest write meanwhile, ms", most: 100 },
    ],
  )
}

export async function messageSearch(lab) {
  const { api } = await startRunwire(lab)
  const agentId = await api.createAgent()
  const messages = Array.from({ length: 200 }, (_, index) => ({
    role: index % 2 ? 'ASSISTANT' : 'USER',
    text: lineOf(index),
  }))
  const search = (filter, index) =>
    api.gql(`{ searchMessages(query: "${lineOf(index).slice(0, 20)}" ${filter}) { excerpt } }`)
  let users = 0
  async function among(count) {
    while (users < count) {
      await api.createSession({ agentId, endUserId: `user-${users++}`, messages })
      await search('', 0)
    }
    const timed = async (index) => {
      const asked = performance.now()
      await search('endUserId: "user-0"', index)
      return { ms: performance.now() - asked }
    }
    await inTurn(50, timed)
    return { name: `Among ${count} users`, ms: medians(await inTurn(100, timed)).ms }
  }
  printTable(
    "A search of one user's 200 messages",
    [await among(2), await among(lab.scaled(200))],
    [{ key: 'ms', label: 'p50 ms', goal: 1.3 }],
  )
}
