const inDollars = (options: Intl.NumberFormatOptions) =>
  new Intl.NumberFormat('en', { style: 'currency', currency: 'USD', ...options })
const [cents, fractions] = [inDollars({}), inDollars({ maximumSignificantDigits: 2 })]

/** Amounts below a cent keep two digits, so that they do not read as nothing. Null is an unknown price. */
export function dollars(amount: number | null | undefined): string {
  if (amount == null) return '–'
  return (amount > 0 && amount < 0.01 ? fractions : cents).format(amount)
}

export const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 }).format

export const counted = (count: number, noun: string) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
