import { createHash } from 'node:crypto'

/** Choices that depend on the seed and the label alone, so that timing elsewhere does not shift them. */
export function randomFor(seed, label) {
  let drawn = 0
  const next = () => createHash('sha256').update(`${seed}/${label}/${drawn++}`).digest().readUInt32BE() / 2 ** 32
  const between = (least, most) => least + Math.floor(next() * (most - least + 1))
  return {
    between,
    chance: (probability) => next() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    shuffled: (items) =>
      items
        .map((item) => [next(), item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item),
  }
}
