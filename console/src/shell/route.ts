import { createStore } from '../data/store.js'
import { takeLinkedToken } from './sign-in-state.js'

function read() {
  takeLinkedToken()
  const [path = '', search] = location.hash.split('?')
  const [, page, id] = path.split('/')
  return { path, page: page || undefined, id: id || undefined, params: new URLSearchParams(search) }
}

const route = createStore(read())
addEventListener('hashchange', () => route.set(read()))

/** The parts of `#/page/id?params`. */
export const useRoute = route.useValue

/** Takes an address as a link would have it: `#/chat`. */
export function navigate(address: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', address)
  route.set(read())
}

/** The present address with some parameters changed, and perhaps another path. An empty value takes one out. */
export function addressWith(changes: Record<string, string | null>, path = route.get().path || '#/'): string {
  const params = new URLSearchParams(route.get().params)
  for (const [name, value] of Object.entries(changes)) value ? params.set(name, value) : params.delete(name)
  return params.size > 0 ? `${path}?${params}` : path
}

/** State that belongs in the address, such as a filter, so that it survives a reload and can be sent to someone. */
export function useParam(name: string): [string, (value: string) => void] {
  const value = useRoute().params.get(name) ?? ''
  return [value, (next) => navigate(addressWith({ [name]: next }), { replace: true })]
}

/** Whether the address names this dialog. Back closes it. */
export function useDialog(name: string) {
  return {
    isOpen: useRoute().params.get('dialog') === name,
    open: () => navigate(addressWith({ dialog: name })),
    close() {
      // What it did may have led elsewhere.
      if (route.get().params.get('dialog') === name) navigate(addressWith({ dialog: null }), { replace: true })
    },
  }
}
