import { unauthenticated } from '../../lib/errors.js'
import { label } from '../../lib/input.js'
import { isPlainObject } from '../../lib/json.js'
import { cleanText, firstChars, isBlank } from '../../lib/text.js'
import { groupList, mostGroups } from '../end-users.js'
import type { IdentityProvider } from '../tables.js'

type Claims = Record<string, unknown>

/** A name may hold dots, as a URL does, or be a path, such as `realm_access.roles`. */
const claimAt = (claims: Claims, name: string): unknown =>
  Object.hasOwn(claims, name)
    ? claims[name]
    : name
        .split('.')
        .reduce<unknown>(
          (value, key) => (isPlainObject(value) && Object.hasOwn(value, key) ? value[key] : undefined),
          claims,
        )

/** A larger number has been rounded, and could be another user's. */
const asText = (value: unknown) => (Number.isSafeInteger(value) ? String(value) : value)

function idIn(claims: Claims, { idClaim, idPrefix }: IdentityProvider): string {
  const own = asText(claimAt(claims, idClaim))
  const id = typeof own === 'string' && !isBlank(own) ? idPrefix + own : ''
  // Cleaning or trimming it could make two users one.
  if (id === cleanText(id) && id === label.safeParse(id).data) return id
  throw unauthenticated(
    `The JWT's ${idClaim} must be a string, with no space around it, that gives an id of up to 200 characters.`,
  )
}

function groupsIn(claims: Claims, groupsClaim: string): string[] {
  const given = [claimAt(claims, groupsClaim) ?? []]
    .flat()
    .map(asText)
    .filter((group) => group !== '')
  const { data } = groupList.safeParse(given)
  if (data?.every((group) => group === cleanText(group))) return data
  throw unauthenticated(
    `The JWT's ${groupsClaim} must be a string, or a list of up to ${mostGroups}, of up to 200 characters.`,
  )
}

/** Who a verified JWT says that its bearer is. What is undefined stays as it was known. */
export function endUserIn(claims: Claims, provider: IdentityProvider) {
  const name = claimAt(claims, provider.nameClaim)
  return {
    endUserId: idIn(claims, provider),
    name: typeof name === 'string' && !isBlank(name) ? cleanText(firstChars(name.trim(), 200)) : undefined,
    groups: provider.groupsClaim === null ? undefined : groupsIn(claims, provider.groupsClaim),
  }
}
