import { type DocumentNode, type GraphQLError, parse, validate, visit } from 'graphql'
import { LRUCache } from 'lru-cache'
import { messageOf } from '../lib/errors.js'
import type { Limits } from '../lib/limit.js'
import { cleanText } from '../lib/text.js'
import { checkValidationWork } from './query-limits.js'
import { schema } from './schema.js'

export interface CheckedDocument {
  document: DocumentNode
  faults: readonly GraphQLError[]
}

/** Parses and validates each query text once. */
export class Documents {
  private readonly cache = new LRUCache<string, CheckedDocument>({
    max: 1000,
    maxSize: 1_000_000,
    maxEntrySize: 50_000,
    sizeCalculation: (_document, text) => text.length + 1,
  })

  constructor(private readonly limits: Limits) {}

  read(text: string): CheckedDocument {
    let checked = this.cache.get(text)
    if (!checked) {
      const document = visit(this.parse(text), {
        StringValue: { leave: (node) => ({ ...node, value: cleanText(node.value) }) },
      })
      checkValidationWork(document, this.limits)
      checked = { document, faults: validate(schema, document, undefined, { maxErrors: 10 }) }
      this.cache.set(text, checked)
    }
    return checked
  }

  private parse(text: string): DocumentNode {
    const { queryBytes, queryTokens, queryDepth } = this.limits
    // The parser keeps comments without counting them as tokens, and each error counts the lines before it.
    queryBytes.checkBytes(text, 'the query')
    queryTokens.check(text.split(/\r\n?|\n/).length, "The number of the query's lines")
    try {
      return parse(text, { maxTokens: queryTokens.value })
    } catch (error) {
      if (error instanceof RangeError) throw queryDepth.refusal("The query's depth")
      if (messageOf(error).includes('Document contains more'))
        throw queryTokens.refusal("The number of the query's tokens")
      throw error
    }
  }
}
