/** Small amounts keep two digits, so that they do not read as nothing, or as each other. Null is an unknown price. */
export function dollars(amount: number | null | undefined): string {
  if (amount == null) return '–'
  const maximumFractionDigits = amount > 0 ? Math.min(Math.max(1 - Math.floor(Math.log10(amount)), 2), 10) : 2
  return amount.toLocaleString('en', { style: 'currency', currency: 'USD', maximumFractionDigits })
}

export const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 }).format

export const inFull = new Intl.NumberFormat('en').format

/** In the largest unit that divides it. */
export function duration(seconds: number | null): string | undefined {
  if (!seconds) return
  const sizes = Object.entries({ day: 86_400, hour: 3600, minute: 60 })
  const [unit, size] = sizes.find(([, size]) => seconds % size === 0) ?? ['second', 1]
  return (seconds / size).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' })
}

/** `PAGE_CONTEXT` as `Page context`. */
export const inWords = (value: string) => value.charAt(0) + value.slice(1).toLowerCase().replaceAll('_', ' ')

export const namesOf = (things: readonly { name: string }[]) => things.map(({ name }) => name).join(', ') || 'None'

/** Where several things have one name, each gains the end of its id. */
export const toldApart = <Thing extends { id: string; name: string }>(things: readonly Thing[]): Thing[] =>
  things.map((thing) =>
    things.some(({ id, name }) => name === thing.name && id !== thing.id)
      ? { ...thing, name: `${thing.name} (${thing.id.slice(-4)})` }
      : thing,
  )
