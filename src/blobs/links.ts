import type { Vault } from '../lib/vault.js'

const hour = 3600
const signed = (kind: string, id: string, expires: string) => `${kind} ${expires} ${id}`

/** The query of a link that is good for at least a day. It changes only on the hour, so that browsers can cache. */
export function signLink(vault: Vault, kind: string, id: string): string {
  const expires = String((Math.floor(Date.now() / 1000 / hour) + 25) * hour)
  return `expires=${expires}&signature=${vault.sign(signed(kind, id, expires))}`
}

/** How long a link is still good for: 0 if it is not one of ours, or has expired. */
export function linkSecondsLeft(vault: Vault, kind: string, id: string, parameters: URLSearchParams): number {
  const expires = parameters.get('expires') ?? ''
  const ours = /^\d+$/.test(expires) && vault.verifies(signed(kind, id, expires), parameters.get('signature') ?? '')
  return ours ? Math.max(0, Math.floor(Number(expires) - Date.now() / 1000)) : 0
}
