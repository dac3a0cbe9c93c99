import fc from 'fast-check'
import { expect, test } from 'vitest'
import { groupOf, Slots } from '../../src/jobs/slots.ts'

test('whatever one workspace and its end users ask for, a quarter of the slots stays free', () => {
  const asks = fc.array(fc.option(fc.nat(5), { nil: undefined }), { minLength: 200, maxLength: 400 })
  const property = fc.property(fc.integer({ min: 4, max: 100 }), asks, (size, users) => {
    const [slots, held] = [new Slots(10), new Map()]
    let free = size
    for (const user of users) {
      const group = groupOf('ws', user === undefined ? undefined : `user${user}`)
      const { count, fullGroups, fullWorkspaces } = slots.vacancies(free)
      if (fullGroups.includes(group) || fullWorkspaces.includes('ws')) continue
      slots.count(group, count)
      held.set(user, (held.get(user) ?? 0) + count)
      free -= count
    }
    expect(free).toBeGreaterThanOrEqual(Math.floor(size / 4))
    expect(free).toBeLessThan(size)
    for (const [user, count] of held) if (user !== undefined) expect(count).toBeLessThanOrEqual(10)
    expect(slots.vacancies(free).count).toBeGreaterThan(0)
  })
  fc.assert(property, { seed: 21, numRuns: 100 })
})
