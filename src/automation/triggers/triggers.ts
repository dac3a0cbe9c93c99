import { sql } from 'kysely'
import { z } from 'zod'
import type { Actor, Standing } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { reauthenticate } from '../../access/authenticate.js'
import { announce } from '../../access/changes.js'
import { authorize, isAdmin } from '../../access/rules.js'
import { conflictOn } from '../../db/driver.js'
import { query } from '../../db/query.js'
import type { Transaction } from '../../db/transaction.js'
import { checkUnchanged, laterUpdatedAt } from '../../db/updated-at.js'
import { badInput, conflict, found } from '../../lib/errors.js'
import { newId } from '../../lib/ids.js'
import { filledText, label, parseInput, withoutNulls } from '../../lib/input.js'
import { randomSecret, sha256 } from '../../lib/secrets.js'
import type { SessionCore } from '../../sessions/core.js'
import { reachAgent } from '../../sessions/sessions.js'
import { backedByAdmin, lockTrigger, triggers } from './reads.js'
import type { Trigger } from './tables.js'
import { scheduleTick } from './ticks.js'

const defaultTimezone = 'UTC'
const nameTaken = conflictOn('triggers_by_name', 'Another trigger of this agent has that name.')
const newSecret = () => randomSecret('rw_hook_')
const urlOf = (core: SessionCore, secret: string) => `${core.publicUrl()}/hooks/${secret}`

const newTriggerInput = z.object({
  agentId: z.string(),
  name: label,
  kind: z.enum(['CRON', 'WEBHOOK']),
  prompt: filledText,
  cron: label.optional(),
  timezone: label.optional(),
})

const changesInput = z
  .object({ name: label, prompt: filledText, cron: label, timezone: label.nullable(), enabled: z.boolean() })
  .extend({ ifUpdatedAt: z.date().nullable() })
  .partial()

function scheduleOf(kind: Trigger['kind'], { cron, timezone }: Partial<Pick<Trigger, 'cron' | 'timezone'>>) {
  if (kind === 'CRON') {
    if (!cron) throw badInput('cron', 'is required for a CRON trigger')
    return { cron, timezone: timezone ?? defaultTimezone }
  }
  if (cron || timezone) throw badInput(cron ? 'cron' : 'timezone', 'is only for a CRON trigger')
  return { cron: null, timezone: null }
}

/** Takes turns with changes to the workspace's members, so that a demotion either refuses this or finds its trigger. */
async function backingOf(tx: Transaction, actor: Actor, standing: Standing) {
  authorize(standing, 'administer')
  tx.write(query.selectFrom('workspaces').select('id').where('id', '=', standing.workspaceId).forNoKeyUpdate())
  authorize(await (await reauthenticate(tx, actor)).enter(tx, standing.workspaceId), 'administer')
  return { tokenId: actor.token.id, tokenHash: actor.token.hash }
}

const readTrigger = (tx: Transaction, id: string) => tx.first(triggers.where('id', '=', id))

export async function createTrigger(core: SessionCore, actor: Actor, input: object) {
  const { agentId, name, kind, prompt, ...given } = parseInput(newTriggerInput, withoutNulls(input))
  core.limits.messageBytes.checkBytes(prompt, 'prompt')
  const fields = { id: newId('trigger'), agentId, name, kind, prompt, ...scheduleOf(kind, given), enabled: true }
  const secret = kind === 'WEBHOOK' ? newSecret() : null
  return core.db.transaction(async (tx) => {
    const [{ workspaceId }, standing] = await reachAgent(tx, actor, agentId)
    const backing = await backingOf(tx, actor, standing)
    const others = await tx.all(query.selectFrom('triggers').select('id').where('agentId', '=', agentId))
    core.limits.agentTriggers.check(others.length + 1, "The number of the agent's triggers")
    const values = { ...fields, ...backing, workspaceId, secretHash: secret && sha256(secret) }
    await tx.all(query.insertInto('triggers').values(values)).catch(nameTaken)
    await scheduleTick(core, tx, found(await lockTrigger(tx, fields.id), 'Agent'))
    audit(tx, standing, 'createTrigger', fields.id, { agentId, name })
    announce(tx, standing, { type: 'TRIGGER', action: 'CREATED', id: fields.id })
    const trigger: Trigger = found(await readTrigger(tx, fields.id), 'Agent')
    return { trigger, url: secret && urlOf(core, secret) }
  })
}

/** From now on the trigger acts as this token. One that is disabled, for whatever reason, needs `enabled` to run. */
export async function updateTrigger(core: SessionCore, actor: Actor, id: string, input: object): Promise<Trigger> {
  const { ifUpdatedAt, ...changes } = parseInput(changesInput, input)
  core.limits.messageBytes.checkBytes(changes.prompt, 'prompt')
  return core.db.transaction(async (tx) => {
    const [, standing] = await actor.reach(tx, await readTrigger(tx, id), isAdmin, 'Trigger')
    const backing = await backingOf(tx, actor, standing)
    const before = found(await lockTrigger(tx, id), 'Trigger')
    checkUnchanged(before, ifUpdatedAt, 'trigger')
    const { name, prompt, enabled, ...given } = { ...before, ...changes }
    const schedule = scheduleOf(before.kind, given)
    // An unchanged schedule keeps its slot, which may be overdue.
    const keepsSlot =
      before.enabled && enabled && schedule.cron === before.cron && schedule.timezone === before.timezone
    const fields = { name, prompt, enabled, ...schedule, nextRunAt: keepsSlot ? before.nextRunAt : null }
    const update = query.updateTable('triggers').set({ ...fields, ...backing, updatedAt: laterUpdatedAt })
    await tx.all(update.where('id', '=', id)).catch(nameTaken)
    if (!keepsSlot) await scheduleTick(core, tx, { ...before, ...fields })
    audit(tx, standing, 'updateTrigger', id, { fields: Object.keys(changes), ...('enabled' in changes && { enabled }) })
    announce(tx, standing, { type: 'TRIGGER', action: 'UPDATED', id })
    return found(await readTrigger(tx, id), 'Trigger')
  })
}

export function rotateTriggerUrl(core: SessionCore, actor: Actor, id: string): Promise<string> {
  const secret = newSecret()
  return core.db.transaction(async (tx) => {
    const [{ kind }, standing] = await actor.reach(tx, await lockTrigger(tx, id), isAdmin, 'Trigger')
    authorize(standing, 'administer')
    if (kind !== 'WEBHOOK') throw conflict('Only a WEBHOOK trigger has a secret.')
    tx.write(query.updateTable('triggers').set('secretHash', sha256(secret)).where('id', '=', id))
    audit(tx, standing, 'rotateSecret', id)
    return urlOf(core, secret)
  })
}

export function deleteTrigger({ db }: SessionCore, actor: Actor, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const [{ name }, standing] = await actor.reach(tx, await lockTrigger(tx, id), isAdmin, 'Trigger')
    authorize(standing, 'administer')
    tx.write(query.deleteFrom('triggers').where('id', '=', id))
    audit(tx, standing, 'deleteTrigger', id, { name })
    announce(tx, standing, { type: 'TRIGGER', action: 'DELETED', id })
  })
}

export function deleteTriggersOfAgent(tx: Transaction, agentId: string): void {
  tx.write(query.deleteFrom('triggers').where('agentId', '=', agentId))
}

/** Stored with a change of role, so that a later promotion does not undo it. A removal ends tokens for good. */
export function disableUnbackedTriggers(tx: Transaction, workspaceId: string): void {
  tx.write(sql`
    update triggers set enabled = false, next_run_at = null
    where workspace_id = ${workspaceId} and enabled and not ${backedByAdmin}`)
}
