import { randomUUID } from 'node:crypto'
import { type Json, tryParseJson } from './json.js'

// JSON.parse rounds a number such as 7300000000000000123. These functions keep its digits.

const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*/gi
const mayHoldInexact = /[\d.]{16}|\de[+-]?\d{3}/i

const significantDigits = (number: string) => number.replace(/e.*|[-.]/gi, '').match(/[1-9](\d*[1-9])?/)?.[0]

const isInexact = (token: string) =>
  token[0] !== '"' &&
  tryParseJson(token) !== undefined &&
  significantDigits(token) !== significantDigits(String(Number(token)))

const replaceInexact = (json: string, replace: (number: string) => string) =>
  mayHoldInexact.test(json)
    ? json.replace(stringOrNumber, (token) => (isInexact(token) ? replace(token) : token))
    : json

/** Puts quotes around each number that is too large for JavaScript to hold. A long fraction is left to be rounded. */
export const quoteLargeNumbers = (json: string) =>
  replaceInexact(json, (number) => (Math.abs(Number(number)) > Number.MAX_SAFE_INTEGER ? `"${number}"` : number))

export const parseKeepingDigits = (json: string): Json => JSON.parse(quoteLargeNumbers(json))

/** Nothing from outside can hold it, so no string is ever taken for a number. */
const mark = randomUUID()
const markedNumber = new RegExp(`"${mark}([^"]+)"`, 'g')

/** Like `tryParseJson`, but an inexact number becomes a marked string, which `unmark` turns back once it is JSON again. */
export const parseMarked = (json: string) => tryParseJson(replaceInexact(json, (number) => `"${mark}${number}"`))

export const unmark = (json: string) => json.replace(markedNumber, '$1')

export const stringifyMarked = (value: unknown) => unmark(JSON.stringify(value))

export const holdsInexactNumber = (json: string) => replaceInexact(json, () => '') !== json
