import { z } from 'zod'
import type { Actor } from '../../access/actor.js'
import { audit } from '../../access/audit.js'
import { announce } from '../../access/changes.js'
import { readerOf } from '../../access/reader.js'
import { authorize, isAdmin, requireAdmin } from '../../access/rules.js'
import { rotateSigningSecret } from '../../access/signing-secrets.js'
import { conflictOn } from '../../db/driver.js'
import type { Executor } from '../../db/executor.js'
import { query, takeTurns } from '../../db/query.js'
import { checkUnchanged, laterUpdatedAt } from '../../db/updated-at.js'
import { badInput, conflict, messageOf } from '../../lib/errors.js'
import { newId } from '../../lib/ids.js'
import { filledText, jsonObject, parseInput, withoutNulls } from '../../lib/input.js'
import { outboundUrl } from '../../lib/outbound/outbound.js'
import { newSigningSecret } from '../../lib/outbound/signature.js'
import { compileInputSchema, legalToolName, mcpPrefix, readOnTool } from '../../lib/tool-spec.js'
import type { SessionCore } from '../../sessions/core.js'
import { type HttpTool, httpToolColumns } from './tables.js'

export const httpToolDefaults = { readOnly: false, idempotent: false, timeoutSeconds: 60 }
export const longestCallSeconds = 600

const httpTools = query.selectFrom('httpTools').select(httpToolColumns)
export const httpToolsOf = (workspaceId: string) => httpTools.where('workspaceId', '=', workspaceId).orderBy('name')

export const readHttpTools = readerOf(isAdmin, (id) => httpTools.where('id', '=', id))

export async function listHttpTools(db: Executor, actor: Actor, workspaceId?: string | null): Promise<HttpTool[]> {
  const standing = await actor.enter(db, workspaceId)
  requireAdmin(standing)
  return db.all(httpToolsOf(standing.workspaceId))
}

const fields = z.object({
  description: filledText.max(10_000),
  inputSchema: jsonObject,
  url: outboundUrl,
  readOnly: z.boolean(),
  idempotent: z.boolean(),
  timeoutSeconds: z.int().min(1).max(longestCallSeconds),
})

export const newToolInput = fields.extend({
  workspaceId: z.string().optional(),
  name: z
    .string()
    .regex(legalToolName, 'must be 1 to 64 letters, digits, _ or -')
    .refine((name) => !name.startsWith(mcpPrefix), `must not start with ${mcpPrefix}`),
})
const changesInput = fields.extend({ ifUpdatedAt: z.date().nullable() }).partial()

/** Compiling is slow, so this comes after the check of access, and outside any transaction. */
async function checkFields(core: SessionCore, { url, inputSchema }: Partial<z.output<typeof fields>>): Promise<void> {
  if (url) await core.outbound.check('url', url)
  if (!inputSchema) return
  core.limits.jsonBytes.checkBytes(JSON.stringify(inputSchema), 'inputSchema')
  await compileInputSchema(inputSchema).catch((error: unknown) => {
    throw badInput('inputSchema', messageOf(error))
  })
}

export function checkToolName({ ownToolNames }: SessionCore, name: string): void {
  if (ownToolNames.has(name) || name === readOnTool) throw conflict("One of the server's own tools has that name.")
}

async function reachToChange(db: Executor, actor: Actor, id: string) {
  const row = await db.first(httpTools.where('id', '=', id).forNoKeyUpdate())
  const reached = await actor.reach(db, row, isAdmin, 'HTTP tool')
  authorize(reached[1], 'administer')
  return reached
}

export async function createHttpTool(core: SessionCore, actor: Actor, input: object) {
  const { workspaceId: named, ...given } = parseInput(newToolInput, { ...httpToolDefaults, ...withoutNulls(input) })
  const { name, url } = given
  const standing = await actor.enter(core.db, named)
  authorize(standing, 'administer')
  checkToolName(core, name)
  await checkFields(core, given)
  const { workspaceId } = standing
  const [id, secret] = [newId('httpTool'), newSigningSecret()]
  return core.db.transaction(async (tx) => {
    // So that no creation slips past the limit.
    tx.write(takeTurns(`http tools ${workspaceId}`))
    const others = await tx.all(query.selectFrom('httpTools').select('id').where('workspaceId', '=', workspaceId))
    core.limits.httpTools.check(others.length + 1, "The number of the workspace's HTTP tools")
    const values = { ...given, id, workspaceId, url: url.href, sealedSecret: core.vault.seal(secret, id) }
    const httpTool = await tx
      .one(query.insertInto('httpTools').values(values).returning(httpToolColumns))
      .catch(conflictOn('http_tools_by_name', 'Another HTTP tool of this workspace has that name.'))
    audit(tx, standing, 'createHttpTool', id, { name, host: url.host })
    announce(tx, standing, { type: 'HTTP_TOOL', action: 'CREATED', id })
    return { httpTool, secret }
  })
}

export async function updateHttpTool(core: SessionCore, actor: Actor, id: string, input: object): Promise<HttpTool> {
  const { ifUpdatedAt, ...changes } = parseInput(changesInput, input)
  const { url } = changes
  await reachToChange(core.db, actor, id)
  await checkFields(core, changes)
  return core.db.transaction(async (tx) => {
    const [before, standing] = await reachToChange(tx, actor, id)
    checkUnchanged(before, ifUpdatedAt, 'tool')
    const details = { name: before.name, fields: Object.keys(changes), ...(url && { host: url.host }) }
    audit(tx, standing, 'updateHttpTool', id, details)
    announce(tx, standing, { type: 'HTTP_TOOL', action: 'UPDATED', id })
    const update = query.updateTable('httpTools').set({ ...changes, url: url?.href, updatedAt: laterUpdatedAt })
    return tx.one(update.where('id', '=', id).returning(httpToolColumns))
  })
}

export const rotateHttpToolSecret = ({ db, vault }: SessionCore, actor: Actor, id: string): Promise<string> =>
  db.transaction(async (tx) => {
    const [, standing] = await reachToChange(tx, actor, id)
    return rotateSigningSecret(tx, vault, standing, 'http_tools', id)
  })

export const deleteHttpTool = ({ db }: SessionCore, actor: Actor, id: string): Promise<void> =>
  db.transaction(async (tx) => {
    const [{ name }, standing] = await reachToChange(tx, actor, id)
    tx.write(query.deleteFrom('httpTools').where('id', '=', id))
    audit(tx, standing, 'deleteHttpTool', id, { name })
    announce(tx, standing, { type: 'HTTP_TOOL', action: 'DELETED', id })
  })
