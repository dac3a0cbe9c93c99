import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import { requireAdmin } from '../access/rules.js'
import { unique } from '../lib/collections.js'
import { RunwireError } from '../lib/errors.js'
import { parseInput, withoutNulls } from '../lib/input.js'
import { outboundUrl } from '../lib/outbound/outbound.js'
import type { SessionCore } from '../sessions/core.js'
import { checkToolName } from '../tools/http/http-tools.js'

export interface RefusedValue {
  value: string
  problem: string
}

const values = z.array(z.string().max(2000)).max(1000).default([])
const checkInput = z.object({ workspaceId: z.string().optional(), models: values, toolUrls: values, toolNames: values })

/** What only this server can tell of some settings, so that a client can check all before it changes any. */
export async function checkValues(core: SessionCore, actor: Actor, input: object): Promise<RefusedValue[]> {
  const { workspaceId, models, toolUrls, toolNames } = parseInput(checkInput, withoutNulls(input))
  requireAdmin(await actor.enter(core.db, workspaceId))
  const refused: RefusedValue[] = []
  async function check(given: string[], checkOne: (value: string) => unknown): Promise<void> {
    for (const value of unique(given)) {
      try {
        await checkOne(value)
      } catch (error) {
        if (!(error instanceof RunwireError)) throw error
        refused.push({ value, problem: error.message.replace(`${error.details.field}: `, '') })
      }
    }
  }
  await check(models, (model) => core.models.check('model', model))
  await check(toolNames, (name) => checkToolName(core, name))
  await check(toolUrls, (url) => core.outbound.check('url', parseInput(outboundUrl, url)))
  return refused
}
