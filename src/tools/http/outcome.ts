import { isUtf8 } from 'node:buffer'
import type { Limit } from '../../lib/limit.js'
import type { Answer } from '../../lib/outbound/exchange.js'
import { isBlank } from '../../lib/text.js'
import { answeredLater, ToolFault, type ToolOutput } from '../tool.js'
import type { Wrapped } from '../wrapped-content.js'

const accepted = 202

const isRefusal = (status: number) => status >= 400 && status < 500 && status !== 408 && status !== 429

/** The call's output, if this answer settles it. Throws if it settles it as an error. */
export function outputOf(answer: Answer, limit: Limit, mayHaveActed: boolean): ToolOutput | Wrapped | undefined {
  const { status } = answer
  if (status === accepted) return answeredLater
  const succeeded = status !== null && status >= 200 && status < 300
  if (status === null || !(succeeded || isRefusal(status))) return undefined
  if (answer.cause === 'tooLarge') {
    const verb = succeeded ? 'succeeded' : 'was refused'
    throw new ToolFault(
      `The call ${verb} with ${status}, but ${limit.refusal('the size of its answer in bytes').message}`,
    )
  }
  const text = answer.failure ? '' : new TextDecoder().decode(answer.body)
  const doubt = mayHaveActed ? '\nAn earlier try of this call may have had its effect.' : ''
  if (!succeeded) throw new ToolFault((isBlank(text) ? `The tool's endpoint answered ${status}.` : text) + doubt)
  if (answer.failure) return undefined
  const mediaType = answer.headers['content-type'] ?? ''
  if (/^image\/(?!svg)/.test(mediaType)) return { text: '', images: [answer.body] }
  return isUtf8(answer.body) && !text.startsWith('%PDF-') && !text.includes('\0')
    ? text
    : { bytes: answer.body, mediaType }
}

export const isRedirect = ({ status }: Answer) => status !== null && status >= 300 && status < 400

/** Of an answer that settles nothing. It names no address, so that anyone may read it. */
export function reasonOf(answer: Answer): string {
  if (isRedirect(answer)) return `It answered ${answer.status}, and redirects are not followed.`
  return answer.failure && (answer.status ?? 0) < 300 ? answer.failure : `It answered ${answer.status}.`
}

export function failureOf(reason: string, { readOnly, mayHaveRun }: { readOnly: boolean; mayHaveRun: boolean }) {
  if (!mayHaveRun) return new ToolFault(`Not run: the tool's endpoint cannot be reached. ${reason}`)
  if (readOnly) return new ToolFault(`No result: the tool's endpoint failed. ${reason}`)
  return new ToolFault(`Outcome unknown: the tool's endpoint failed. ${reason} It may or may not have had its effect.`)
}
