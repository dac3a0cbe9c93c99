// A run holds its slot for as long as its model takes, so fairness means leaving some free for whoever comes next.

/** A holder takes another slot only while it has fewer than this many times as many as are left to it. */
const greed = 3

/** The group of a job. An end user's is their own, within their workspace's. */
export const groupOf = (workspaceId: string, endUserId?: string) =>
  endUserId ? `${workspaceId} ${endUserId}` : workspaceId
const workspaceOf = (group: string) => group.split(' ', 1)[0] as string

const allowance = (held: number, free: number) =>
  Math.max(0, Math.min(free, Math.ceil((greed * free - held) / (greed + 1))))

export interface Vacancies {
  /** How many jobs may be taken at once, whoever they turn out to be of. */
  count: number
  /** The groups that may have no more, and the workspaces of whose groups none may. */
  fullGroups: string[]
  fullWorkspaces: string[]
}

/** Who holds a node's slots. One workspace gets up to three quarters of them, the next three quarters of the rest, and so on. */
export class Slots {
  private readonly held = new Map<string, number>()

  constructor(private readonly mostForEndUser: number) {}

  count(group: string | undefined, change: number): void {
    for (const holder of new Set(group ? [group, workspaceOf(group)] : [])) {
      const held = (this.held.get(holder) ?? 0) + change
      if (held > 0) this.held.set(holder, held)
      else this.held.delete(holder)
    }
  }

  /** An end user stands to their workspace's slots as a workspace does to the node's. */
  vacancies(free: number): Vacancies {
    const forEndUser = (held: number, left: number) => Math.min(this.mostForEndUser - held, allowance(held, left))
    const vacancies: Vacancies = { count: forEndUser(0, allowance(0, free)), fullGroups: [], fullWorkspaces: [] }
    for (const [holder, held] of this.held) {
      const workspace = workspaceOf(holder)
      const left = allowance(this.held.get(workspace) ?? 0, free)
      const more = holder === workspace ? forEndUser(0, left) : forEndUser(held, left)
      if (more > 0) vacancies.count = Math.min(vacancies.count, more)
      else vacancies[holder === workspace ? 'fullWorkspaces' : 'fullGroups'].push(holder)
    }
    return vacancies
  }
}
