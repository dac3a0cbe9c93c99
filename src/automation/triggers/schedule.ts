import { CronExpressionParser } from 'cron-parser'
import { unique } from '../../lib/collections.js'
import { badInput, messageOf } from '../../lib/errors.js'

// A wall-clock time is held as the milliseconds of the same reading in UTC. cron-parser sees only those, so that what
// happens when clocks change is decided here.

const day = 86_400_000
const fiveFieldsOrName = /^(\S+(\s+\S+){4}|@(hourly|daily|weekly|monthly|yearly|annually))$/

/** How far a zone's clocks are ahead of UTC at an instant. */
type Offsets = (instant: number) => number

function orRefuse<Result>(field: string, problem: string, attempt: () => Result): Result {
  try {
    return attempt()
  } catch (error) {
    throw badInput(field, `${problem} (${messageOf(error)})`)
  }
}

function offsetsOf(timeZone: string): Offsets {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
  return (instant) => {
    const [, sign, hours = 0, minutes = 0] = format.format(instant).match(/GMT([+-])(\d+):(\d+)/) ?? []
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
  }
}

/** When the clocks show `wall`: once, or twice with the earlier first. If they skip it, when they jump. */
function instantsOf(wall: number, offsetAt: Offsets): number[] {
  const [before, after] = [offsetAt(wall - day), offsetAt(wall + day)]
  const shown = unique([wall - before, wall - after]).filter((instant) => instant + offsetAt(instant) === wall)
  if (shown.length > 0) return shown
  let [early, late] = [wall - after, wall - before]
  while (late - early > 1) {
    const middle = Math.floor((early + late) / 2)
    if (offsetAt(middle) === before) early = middle
    else late = middle
  }
  return [late]
}

/**
 * The first tick later than `after`. A time that the clocks skip fires as they jump. One that they repeat fires the
 * first time only, unless the schedule names every hour. Throws BAD_USER_INPUT for a schedule that has no tick.
 */
export function nextRunAt(cron: string, timezone: string, after: Date): Date {
  if (!fiveFieldsOrName.test(cron)) throw badInput('cron', 'must have five fields, or be a name such as @daily')
  const offsetAt = orRefuse('timezone', 'must be a name such as Europe/Paris', () => offsetsOf(timezone))
  const from = after.getTime()
  // Clocks that are about to go back will show earlier times again.
  const currentDate = new Date(from + Math.min(offsetAt(from), offsetAt(from + day)))
  // Without a seed, each reading of an H would pick another value.
  const options = { currentDate, tz: 'UTC', hashSeed: cron }
  const walls = orRefuse('cron', 'is not valid', () => CronExpressionParser.parse(cron, options))
  const everyHour = walls.fields.hour.values.length === 24

  for (let earliest = Infinity; ; ) {
    const wall = orRefuse('cron', 'never fires', () => walls.next().getTime())
    const instants = instantsOf(wall, offsetAt).slice(0, everyHour ? 2 : 1)
    earliest = Math.min(earliest, ...instants.filter((instant) => instant > from))
    if (instants.every((instant) => instant > from)) return new Date(earliest)
  }
}
