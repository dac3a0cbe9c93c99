import { createStore } from './store.js'

const theme = createStore('system')

export const useTheme = theme.useValue

export function setTheme(name: string): void {
  localStorage.setItem('runwire:theme', name)
  document.documentElement.dataset.theme = name
  theme.set(name)
}

setTheme(localStorage.getItem('runwire:theme') ?? 'system')
