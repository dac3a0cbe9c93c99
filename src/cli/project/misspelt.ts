import { distance } from 'fastest-levenshtein'

/** The known name that `name` differs from only by letter case or a slip of the hand. */
export const meantBy = (name: string, known: readonly string[]) =>
  known.find((one) => distance(one.toLowerCase(), name.toLowerCase()) <= (one.length > 7 ? 2 : 1))
