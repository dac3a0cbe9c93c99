import { Client } from 'runwire/client'
import { createStore } from '../data/store.js'

/** The page's own folder, so that a proxy may serve it under a prefix. */
export const serverUrl = new URL('.', location.href).href

// The token is kept for the tab alone, where GraphiQL finds it too.
const stored = sessionStorage.getItem('token')
const state = createStore<{ client?: Client; notice?: string }>(stored ? { client: clientFor(stored) } : {})

export const useSignIn = state.useValue

function clientFor(token: string): Client {
  let asked = false
  // A client asks a second time only when the server has refused the token.
  const client: Client = new Client(serverUrl, () => {
    if (asked && state.get().client === client) signOut('That token is unknown, expired or revoked.')
    asked = true
    return token
  })
  return client
}

export function signIn(token: string): void {
  // Anything else cannot be put in a header.
  if (!/^[ -~]+$/.test(token)) {
    signOut('That is not a token.')
    return
  }
  sessionStorage.setItem('token', token)
  state.set({ client: clientFor(token) })
}

/** Unsaved text goes too, unless there is a notice: someone whose token has run out will be back for it. */
export function signOut(notice?: string): void {
  if (notice) sessionStorage.removeItem('token')
  else sessionStorage.clear()
  state.set({ notice })
}

/** Signs in with `#token=…`, and takes that out of the address. */
export function takeLinkedToken(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token')
  if (token === null) return
  history.replaceState(null, '', location.pathname)
  signIn(token)
}

/** The server may know itself by another name than this page does. */
export const fileHref = ({ id, url }: { id: string; url: string }) => `${serverUrl}files/${id}${new URL(url).search}`
