export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.ceil(values.length * share) - 1]
}

export function median(values) {
  const sorted = Float64Array.from(values).sort()
  return (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2
}

export const together = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)))

export async function inTurn(count, make) {
  const results = []
  for (let index = 0; index < count; index++) results.push(await make(index))
  return results
}

export const medians = (samples) =>
  Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))]))

/**
 * Measures the subjects one at a time, with another going first in each round, and gives each one's name with the
 * medians of its figures. The warm-up rounds are the same work, and are left out.
 */
export async function alternate(subjects, { rounds, warmUps = 1 }, measure) {
  const samples = subjects.map(() => [])
  for (let round = 0; round < warmUps + rounds; round++) {
    for (let place = 0; place < subjects.length; place++) {
      const index = (round + place) % subjects.length
      samples[index].push(await measure(subjects[index]))
    }
  }
  return subjects.map(({ name }, index) => ({ name, ...medians(samples[index].slice(warmUps)) }))
}
