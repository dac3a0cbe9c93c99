import { createStore } from '../data/store.js'
import { takeLinkedToken } from './sign-in-state.js'

function read() {
  takeLinkedToken()
  const [, page, id] = location.hash.split('/')
  return { page: page || undefined, id: id || undefined }
}

const route = createStore(read())
addEventListener('hashchange', () => route.set(read()))

/** The parts of `#/page/id`. */
export const useRoute = route.useValue

/** Takes an address as a link would have it: `#/chat`. */
export function navigate(address: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', address)
  route.set(read())
}
