import type { Place } from './faults.js'
import type { Project } from './read-project.js'
import type { Remote, StoredWorkspace } from './read-workspace.js'

export interface Step {
  verb: 'create' | 'update' | 'draft' | 'delete'
  /** Such as `agent Support`. */
  subject: string
  /** The settings that change. */
  fields?: string[]
  /** The file, for an error. */
  at?: Place
  /** It changes what a published agent does, so --draft holds it back. */
  isLive: boolean
  /** Does what may yet find a fault in the file, and changes nothing that anyone sees. */
  prepare?(): Promise<void>
  /** May give more to say. */
  run(): Promise<unknown>
}

/** What the steps of one run share. */
export interface Planning extends Remote {
  project: Project
  stored: StoredWorkspace
  prune?: boolean
  draft?: boolean
  /** By name. Steps add what they create. */
  skillIds: Map<string, string>
  /** By name, in lower case. */
  agentIds: Map<string, string>
}

/** The steps that delete what has no file, with --prune and where the kind's folder is there. */
export function pruning<Stored>(
  { prune }: Planning,
  stored: readonly Stored[],
  hasFile: ((thing: Stored) => boolean) | undefined,
  stepOf: (thing: Stored) => Pick<Step, 'subject' | 'run'> & Partial<Step>,
): Step[] {
  return prune && hasFile
    ? stored.filter((thing) => !hasFile(thing)).map((thing) => ({ verb: 'delete', isLive: true, ...stepOf(thing) }))
    : []
}

/** A log of CI is no place for a secret. */
export const secretNote = (what: string, secret: string) =>
  process.stdout.isTTY
    ? `Its ${what}, shown only now: ${secret}`
    : `To get its ${what}, rotate that in the console or with rotateSecret.`
