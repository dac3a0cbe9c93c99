import { cleanText, firstChars } from './text.js'

export type Json = null | boolean | number | string | Json[] | JsonObject
export interface JsonObject {
  [key: string]: Json
}

/** Deeper values are refused at the door, so that nothing inside overflows a stack. */
export const maxJsonDepth = 64

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype = Object.getPrototypeOf(value)
  return prototype === null || prototype === Object.prototype
}

export function isTooDeep(value: unknown, room = maxJsonDepth): boolean {
  if (typeof value !== 'object' || value === null) return false
  return room === 0 || Object.values(value).some((item) => isTooDeep(item, room - 1))
}

/** A copy with `cleanText` applied to every string and key. */
export function cleanDeep<T>(value: T): T {
  if (typeof value === 'string') return cleanText(value) as T
  if (Array.isArray(value)) return value.map(cleanDeep) as T
  if (!isPlainObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [cleanText(key), cleanDeep(item)])) as T
}

/** A copy in which no string, key or object is longer than 100. It is of the same GraphQL type as the whole. */
export function abridged<T>(value: T): T {
  if (typeof value === 'string') return firstChars(value, 100) as T
  if (Array.isArray(value)) return value.map(abridged) as T
  if (!isPlainObject(value)) return value
  const keys = Object.keys(value).slice(0, 100)
  return Object.fromEntries(keys.map((key) => [abridged(key), abridged(value[key])])) as T
}

/** JSON text that is the same for equal values, whatever the order of their keys. */
export const canonicalJson = (value: unknown) =>
  JSON.stringify(value, (_key, item: unknown) =>
    isPlainObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  )

/** The value of a JSON text, or undefined if it is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
