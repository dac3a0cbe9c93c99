import { setTimeout as sleep } from 'node:timers/promises'

const deck = ['kill -9', 'kill -9', 'SIGTERM', 'freeze', 'freeze', 'database fast', 'database immediate']

function inject(cluster, kind, node, random) {
  if (kind === 'kill -9') return cluster.kill(node)
  if (kind === 'SIGTERM') return cluster.terminate(node)
  // Long enough for the 10 s lease to run out, and for another node to notice.
  if (kind === 'freeze') return cluster.freeze(node, random.between(14_000, 18_000))
  return cluster.restartDatabase(kind.split(' ')[1], random.between(0, 2000))
}

/**
 * Deals faults from a shuffled deck, so that a short run meets every kind, until `isOver`. Faults overlap, on at most
 * two nodes at once. It returns when all have healed.
 */
export async function injectFaults({ cluster, history }, random, isOver) {
  const healing = new Map()
  const all = []
  for (let hand = []; ; ) {
    await sleep(random.between(2000, 6000))
    if (hand.length === 0) hand = random.shuffled(deck)
    const kind = hand.pop()
    const hitsNode = !kind.startsWith('database')
    if (hitsNode && healing.size === 2) await Promise.race(healing.values())
    if (isOver()) break
    const node = random.shuffled(cluster.nodes).find((candidate) => !healing.has(candidate))
    const fault = { kind, node: hitsNode ? node.name : undefined, from: Date.now() }
    history.faults.push(fault)
    const healed = inject(cluster, kind, node, random).then(() => {
      fault.to = Date.now()
      if (hitsNode) healing.delete(node)
    })
    if (hitsNode) healing.set(node, healed)
    all.push(healed)
  }
  await Promise.all(all)
}
