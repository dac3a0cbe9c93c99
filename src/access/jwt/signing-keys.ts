import type { JSONWebKeySet, JWTVerifyGetKey } from 'jose'
import { LRUCache } from 'lru-cache'
import type { Database } from '../../db/database.js'
import { query } from '../../db/query.js'
import { hasCode, messageOf, unauthenticated } from '../../lib/errors.js'
import { canonicalJson, cleanDeep, isPlainObject, isTooDeep, type JsonObject } from '../../lib/json.js'
import type { Log } from '../../lib/log.js'
import type { Outbound } from '../../lib/outbound/outbound.js'
import { atMost } from '../../lib/wait.js'
import { changed } from '../changes.js'
import type { IdentityProvider } from '../tables.js'
import { fetchJson } from './discovery.js'

const freshMs = 10 * 60_000
/** After a fetch that brought nothing new. Whoever sends made-up key ids can cause no more than one in this time. */
const restMs = 10_000
const refreshWaitMs = 1000

interface Known {
  keys?: JsonObject
  pick?: JWTVerifyGetKey
  freshUntil: number
  restsUntil: number
  error: string | null
  fetching?: Promise<void>
}

const contentOf = (set: JsonObject | undefined) => ((set?.keys ?? []) as JsonObject[]).map(canonicalJson).sort().join()

/** Identity providers' public keys. jose's own remote set would drop them while their server is down. */
export class SigningKeys {
  private readonly known = new LRUCache<string, Promise<Known>>({ max: 5000 })

  constructor(
    private readonly db: Database,
    private readonly outbound: Outbound,
    private readonly log: Log,
  ) {}

  of(provider: IdentityProvider): JWTVerifyGetKey {
    return async (header, token) => {
      const known = await this.load(provider)
      if (known.pick && performance.now() > known.freshUntil)
        await atMost(known.error ? 0 : refreshWaitMs, this.refresh(provider, known))
      const pick = async () => known.pick?.(header, token)
      const key =
        (await pick().catch(unlessUnknown)) ?? (await this.refresh(provider, known).then(pick).catch(unlessUnknown))
      if (key) return key
      const why = known.error ? 'The keys of its issuer cannot be read now.' : 'Its issuer does not list that key.'
      throw unauthenticated(`The JWT is signed with an unknown key. ${why}`)
    }
  }

  /** As seldom as for an unknown key. */
  async readAgain(provider: IdentityProvider): Promise<void> {
    await this.refresh(provider, await this.load(provider))
  }

  private load({ id, jwksUrl, keysError }: IdentityProvider): Promise<Known> {
    const name = `${id} ${jwksUrl}`
    const read = async () => {
      const known: Known = { freshUntil: 0, restsUntil: 0, error: keysError }
      const stored = query.selectFrom('identityProviders').select('keys').where('id', '=', id)
      const { keys } = (await this.db.first(stored.where('jwksUrl', '=', jwksUrl))) ?? {}
      if (keys) await take(known, keys)
      return known
    }
    const known = this.known.get(name) ?? read()
    this.known.set(name, known)
    known.catch(() => this.known.delete(name))
    return known
  }

  private async refresh(provider: IdentityProvider, known: Known): Promise<void> {
    if (performance.now() < known.restsUntil) return
    known.fetching ??= this.fetch(provider, known).finally(() => {
      known.fetching = undefined
    })
    return known.fetching
  }

  private async fetch({ id, workspaceId, jwksUrl }: IdentityProvider, known: Known): Promise<void> {
    const [keysBefore, errorBefore] = [contentOf(known.keys), known.error]
    try {
      await take(known, await fetchJson(this.outbound, jwksUrl))
      Object.assign(known, { error: null, freshUntil: performance.now() + freshMs })
    } catch (error) {
      known.error = messageOf(error)
      this.log.warn({ identityProviderId: id, reason: known.error }, "An identity provider's keys cannot be read")
    }
    const areNew = contentOf(known.keys) !== keysBefore
    if (!areNew) known.restsUntil = performance.now() + restMs
    if (!areNew && known.error === errorBefore) return
    await this.db
      .transaction(async (tx) => {
        const update = query
          .updateTable('identityProviders')
          .set({ keysError: known.error, ...(areNew && { keys: known.keys }) })
        tx.write(update.where('id', '=', id).where('jwksUrl', '=', jwksUrl))
        tx.signal(changed, { workspaceId, type: 'IDENTITY_PROVIDER', action: 'UPDATED', id })
      })
      .catch((err: unknown) => hasCode(err, 'UNAVAILABLE') || this.log.error({ err }, 'Keys were not stored'))
  }
}

function unlessUnknown(error: unknown): undefined {
  if (Object(error).code !== 'ERR_JWKS_NO_MATCHING_KEY') throw error
}

async function take(known: Known, set: unknown): Promise<void> {
  if (!isPlainObject(set) || isTooDeep(set) || !Array.isArray(set.keys) || !set.keys.every(isPlainObject))
    throw new Error('The answer is not a JSON Web Key Set.')
  const keys = cleanDeep({ keys: set.keys })
  known.pick = (await import('jose')).createLocalJWKSet(keys as JSONWebKeySet)
  known.keys = keys as JsonObject
}
