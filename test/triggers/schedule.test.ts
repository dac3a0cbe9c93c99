import { expect, test } from 'vitest'
import { nextRunAt } from '../../src/automation/triggers/schedule.ts'

const newYork = 'America/New_York'
const lordHowe = 'Australia/Lord_Howe'

// New York: 02:00 becomes 03:00 on 8 March 2026, and 01:00 on 1 November.
// Lord Howe: 02:00 becomes 01:30 on 5 April 2026, and 02:30 on 4 October.
test.each([
  ['a repeated time fires once', '30 1 * * *', newYork, '10-31T01:30-04:00 11-01T01:30-04:00 11-02T01:30-05:00'],
  ['not even from between its two showings', '30 1 * * *', newYork, '11-01T01:10-05:00 11-02T01:30-05:00'],
  ['so do several', '0,30 1,2 * * *', newYork, '11-01T01:00-04:00 11-01T01:30-04:00 11-01T02:00-05:00'],
  [
    'hourly runs through',
    '@hourly',
    newYork,
    '11-01T00:00-04:00 11-01T01:00-04:00 11-01T01:00-05:00 11-01T02:00-05:00',
  ],
  [
    'so does a finer one',
    '*/30 * * * *',
    newYork,
    '11-01T01:00-04:00 11-01T01:30-04:00 11-01T01:00-05:00 11-01T01:30-05:00 11-01T02:00-05:00',
  ],
  ['a skipped time fires at the jump', '30 2 * * *', newYork, '03-07T02:30-05:00 03-08T03:00-04:00 03-09T02:30-04:00'],
  ['several fire as one', '*/20 2,3 * * *', newYork, '03-08T01:59-05:00 03-08T03:00-04:00 03-08T03:20-04:00'],
  ['each minute crosses the gap', '* * * * *', newYork, '03-08T01:59-05:00 03-08T03:00-04:00 03-08T03:01-04:00'],
  ['a repeated half hour', '45 1 * * *', lordHowe, '04-04T01:45+11:00 04-05T01:45+11:00 04-06T01:45+10:30'],
  ['hourly in it', '45 * * * *', lordHowe, '04-05T00:45+11:00 04-05T01:45+11:00 04-05T01:45+10:30 04-05T02:45+10:30'],
  ['a skipped half hour', '15 2 * * *', lordHowe, '10-03T02:15+10:30 10-04T02:30+11:00 10-05T02:15+11:00'],
  ['a skipped midnight', '@daily', 'America/Santiago', '09-05T00:00-04:00 09-06T01:00-03:00 09-07T00:00-03:00'],
  ['a half-hour offset', '0 9 * * MON-FRI', 'Asia/Kolkata', '01-02T09:00+05:30 01-05T09:00+05:30'],
  ['either of two day fields', '0 0 13 * 5', 'UTC', '01-09T00:00Z 01-13T00:00Z 01-16T00:00Z'],
  ['the last day of a month', '0 0 L * *', 'UTC', '01-31T00:00Z 02-28T00:00Z'],
])('%s: %s in %s', (_rule, cron, timezone, times) => {
  const ticks = times.split(' ').map((time) => new Date(`2026-${time}`))
  expect(ticks.slice(0, -1).map((tick) => nextRunAt(cron, timezone, tick))).toEqual(ticks.slice(1))
  for (const tick of ticks.slice(1)) expect(nextRunAt(cron, timezone, new Date(tick - 1))).toEqual(tick)
})

test('a tick may be years away', () => {
  expect(nextRunAt('0 0 29 2 *', 'UTC', new Date('2096-03-01Z'))).toEqual(new Date('2104-02-29Z'))
})

test.each([
  '* * * * * *',
  '* * * *',
  '@secondly',
  '@reboot',
  '60 * * * *',
  '*/0 * * * *',
  '0 0 30 2 *',
  '0 0 31 4,6 *',
])('%s is refused', (cron) => expect(() => nextRunAt(cron, 'UTC', new Date())).toThrow(/^cron: /))
