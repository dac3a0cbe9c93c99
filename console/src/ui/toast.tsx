import { createStore } from '../data/store.js'
import { Icon } from './icon.js'

const shown = createStore<{ id: number; text: string; tone: string }[]>([])
let lastId = 0

export function toast(text: string, tone: 'success' | 'danger' = 'success'): void {
  const id = ++lastId
  shown.set([...shown.get(), { id, text, tone }])
  setTimeout(() => shown.set(shown.get().filter((other) => other.id !== id)), tone === 'danger' ? 8000 : 3500)
}

export const Toasts = () => (
  <div className="toasts" aria-live="polite">
    {shown.useValue().map(({ id, text, tone }) => (
      <div key={id} className="toast" data-tone={tone}>
        <Icon name={tone === 'danger' ? 'alert' : 'check'} />
        {text}
      </div>
    ))}
  </div>
)
