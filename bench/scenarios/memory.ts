import { setTimeout as sleep } from 'node:timers/promises'
import { peakMb, residentMb } from '../process-usage.ts'
import { alternate } from '../rounds.ts'
import { compared } from '../subjects/compared.ts'
import { printTable } from '../table.ts'

export async function memory(lab) {
  const idleSeconds = lab.scaled(15)
  const columns = await alternate(compared(lab), { ...lab.options, warmUps: 0 }, ({ start }) =>
    lab.briefly(async () => {
      const { pid, connect } = await start(lab)
      // One turn loads whatever a server loads lazily.
      const user = await connect()
      await user.ask({ deltas: 20 })
      user.close()
      await sleep(idleSeconds * 1000)
      return { resident: residentMb(pid), peak: peakMb(pid) }
    }),
  )
  printTable(`A new server process, after one turn and ${idleSeconds} s of idleness`, columns, [
    { label: 'Resident memory, MB', key: 'resident', goal: 1.5 },
    { label: 'At its peak, MB', key: 'peak' },
  ])
}
