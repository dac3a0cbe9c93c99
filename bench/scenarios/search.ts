import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { libraryOf } from '../../test/knowledge/support/library.ts'
import { inTurn, medians } from '../rounds.ts'
import { startRunwire } from '../subjects/runwire.ts'
import { printTable } from '../table.ts'

const filesPerLoad = 500

function readCollection(folder) {
  const lines = (name) => readFileSync(join(folder, name), 'utf8').trim().split('\n')
  const judged = lines('qrels.tsv')
    .slice(1)
    .map((line) => line.split('\t'))
  const queries = lines('queries.jsonl')
    .map((line) => JSON.parse(line))
    .map(({ _id, text }) => ({ text, relevant: judged.filter(([query]) => query === _id).map(([, doc]) => doc) }))
  return {
    docs: lines('corpus.jsonl').map((line) => JSON.parse(line)),
    queries: queries.filter(({ relevant }) => relevant.length),
  }
}

const gain = (hits) => hits.slice(0, 10).reduce((sum, hit, rank) => sum + (hit ? 1 / Math.log2(rank + 2) : 0), 0)

/** The copies are the same texts under other keys, so that every term's list grows with the size. */
async function measure(lab, { docs, queries }, copies, embedded) {
  const runwire = await startRunwire(lab, { embedded })
  const library = libraryOf(runwire.api)
  const files = Array.from({ length: copies }, (_, copy) =>
    docs.map(({ _id, title, text }) => [`${copy}/${_id}.md`, `# ${title}\n\n${text}`]),
  ).flat()
  const began = performance.now()
  for (let start = 0; start < files.length; start += filesPerLoad) {
    await library.load(Object.fromEntries(files.slice(start, start + filesPerLoad)), 'created')
  }
  const loadSeconds = (performance.now() - began) / 1000

  const user = await runwire.connect()
  const samples = await inTurn(queries.length, async (index) => {
    const { text, relevant } = queries[index]
    const asked = performance.now()
    const hits = await user.request('query ($text: String!) { searchKnowledge(query: $text) { doc { key title } } }', {
      text,
    })
    const ms = performance.now() - asked
    return { ms, ndcg: gain(hits.map(({ doc }) => relevant.includes(doc.key.split('/')[1]))) / gain(relevant) }
  })
  const ndcg = copies === 1 ? samples.reduce((sum, sample) => sum + sample.ndcg, 0) / samples.length : undefined
  return {
    name: `${files.length} documents${embedded ? ', embedded' : ''}`,
    loadSeconds,
    ms: medians(samples).ms,
    ndcg,
  }
}

export async function search(lab) {
  const folder = lab.options.scifact
  if (!existsSync(folder)) return console.log("\nSkipped: give --scifact the folder of BEIR's SciFact.")
  const collection = readCollection(folder)
  const run = (copies, embedded) => lab.briefly(() => measure(lab, collection, copies, embedded))
  const [own, tenfold] = [await run(1, false), await run(lab.scaled(10), false)]
  const rows = (load, query) => [
    { key: 'loadSeconds', label: 'The load, s', ...load },
    { key: 'ms', label: 'A search, straight after the load, p50 ms', ...query },
  ]
  printTable('SciFact, by words alone', [own], [...rows({ most: 60 }, { most: 20 }), { key: 'ndcg', label: 'nDCG@10' }])
  console.log(`\nnDCG@10: ${own.ndcg.toFixed(3)}. 0.685 or more: ${own.ndcg >= 0.685 ? 'met' : 'MISSED'}`)
  printTable('Ten times the documents', [own, tenfold], rows({ goal: 10 }, { goal: 2.5 }))
  for (const [name, least] of [
    ['xquad-de', 0.94],
    ['xquad-zh', 0.96],
  ]) {
    const other = join(folder, '..', name)
    if (!existsSync(other)) continue
    const { ndcg } = await lab.briefly(() => measure(lab, readCollection(other), 1, false))
    console.log(`\nnDCG@10 on ${name}: ${ndcg.toFixed(3)}. ${least} or more: ${ndcg >= least ? 'met' : 'MISSED'}`)
  }
  if (lab.options.embedded) printTable('Embedded', [await run(1, true)], [...rows(), { key: 'ndcg', label: 'nDCG@10' }])
}
