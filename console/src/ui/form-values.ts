import { RunwireError } from 'runwire/client'

export const textIn = (form: FormData, name: string) => String(form.get(name) ?? '')

/** Null where the control is blank. */
export const optionalIn = (form: FormData, name: string) => textIn(form, name).trim() || null

export const numberIn = (form: FormData, name: string) => (textIn(form, name) ? Number(form.get(name)) : null)

export function jsonIn(form: FormData, name: string): unknown {
  try {
    return JSON.parse(optionalIn(form, name) ?? '{}')
  } catch {
    throw new RunwireError('BAD_USER_INPUT', 'This is not JSON.', { field: name })
  }
}

/** Of what `read` makes of a form, the fields that differ from when it was opened. */
export function changedFields<Input extends object>(read: (form: FormData) => Input, form: FormData, opened: FormData) {
  const before = read(opened) as Record<string, unknown>
  const changed = Object.entries(read(form)).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  )
  return Object.fromEntries(changed) as Partial<Input>
}

/** For each control that was changed, by its name: its values now, and as they were. */
export type Edits = Record<string, { now: string[]; was: string[] }>

export const valuesIn = (form: FormData, name: string) => form.getAll(name).filter((value) => typeof value === 'string')

export const sameValues = (a: string[], b: string[]) => JSON.stringify(a) === JSON.stringify(b)

/** Undefined if there are none. */
export function editsBetween(opened: FormData, form: FormData): Edits | undefined {
  const names = [...new Set([...opened.keys(), ...form.keys()])]
  const all = names.map((name) => [name, { now: valuesIn(form, name), was: valuesIn(opened, name) }] as const)
  const changed = all.filter(([, { now, was }]) => !sameValues(now, was))
  return changed.length > 0 ? Object.fromEntries(changed) : undefined
}

/** Makes the edits as a person would, so that React hears of them too. A box that nobody touched is left as it is. */
export function applyEdits(form: HTMLFormElement, edits: Edits): void {
  for (const control of form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('input, select, textarea')) {
    const { now, was } = edits[control.name] ?? {}
    if (!now || !was || control.type === 'file' || control.type === 'hidden') continue
    if (control instanceof HTMLInputElement && ['checkbox', 'radio'].includes(control.type)) {
      const wanted = now.includes(control.value)
      if (wanted !== was.includes(control.value) && wanted !== control.checked) control.click()
    } else if (now[0] !== undefined && control.value !== now[0]) {
      // A choice that is no longer offered would leave the select blank.
      if (control instanceof HTMLSelectElement && ![...control.options].some(({ value }) => value === now[0])) continue
      // Past React's own setter, which would take the value for one that it had set itself.
      Reflect.set(Object.getPrototypeOf(control), 'value', now[0], control)
      control.dispatchEvent(new Event(control instanceof HTMLSelectElement ? 'change' : 'input', { bubbles: true }))
    }
  }
}
