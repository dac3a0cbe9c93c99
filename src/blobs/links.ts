import type { Vault } from '../lib/vault.js'

const hour = 3600
const signed = (kind: string, id: string, expires: string) => `${kind} ${expires} ${id}`

const signUntil = (vault: Vault, kind: string, id: string, expires: number) =>
  `expires=${expires}&signature=${vault.sign(signed(kind, id, String(expires)))}`

/** The query of a link that is good for at least a day. It changes only on the hour, so that browsers can cache. */
export const signLink = (vault: Vault, kind: string, id: string) =>
  signUntil(vault, kind, id, (Math.floor(Date.now() / 1000 / hour) + 25) * hour)

export const signLinkForAnHour = (vault: Vault, kind: string, id: string) =>
  signUntil(vault, kind, id, Math.floor(Date.now() / 1000) + hour)

/** How long a link is still good for: 0 if it is not one of ours, or has expired. */
export function linkSecondsLeft(vault: Vault, kind: string, id: string, parameters: URLSearchParams): number {
  const expires = parameters.get('expires') ?? ''
  const ours = /^\d+$/.test(expires) && vault.verifies(signed(kind, id, expires), parameters.get('signature') ?? '')
  return ours ? Math.max(0, Math.floor(Number(expires) - Date.now() / 1000)) : 0
}
