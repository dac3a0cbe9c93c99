import {
  type DocumentNode,
  type FieldNode,
  type GraphQLField,
  type GraphQLNamedType,
  getArgumentValues,
  getNamedType,
  getNullableType,
  isListType,
  Kind,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  type SelectionSetNode,
  TypeMetaFieldDef,
  visit,
} from 'graphql'
import { defaultPageSize } from '../db/paging.js'
import { unique } from '../lib/collections.js'
import type { Limits } from '../lib/limit.js'
import { mostEventsPerRead } from '../sessions/session-reads.js'
import { assumedListLength } from './context.js'
import { columnsFor } from './large-columns.js'
import { schema } from './schema.js'

/** For such a list with itself somewhere below. A cycle's rows multiply faster than counting them can stop it. */
const cycleLength = 1000
/** Introspection reads no rows, so its lists are not counted later, and they are longer than assumed. */
const introspectionWeight = 10
const metaFields = new Map([SchemaMetaFieldDef, TypeMetaFieldDef].map((field) => [field.name, field]))

interface Size {
  /** Fields in the result. Those in `eachRow` count once for each row of the enclosing connection's page. */
  once: number
  eachRow: number
  depth: number
  fields: number
  /** The lists without pages that it selects, at any depth. */
  lists: object[]
  /** The large columns that it needs, at any depth. */
  columns: string[]
}

const leaf: Size = { once: 1, eachRow: 0, depth: 1, fields: 1, lists: [], columns: [] }

export interface QueryShape {
  rootFields: number
  /** The most that a row of a list without pages selects. */
  rowCost: number
  measured: ReadonlyMap<SelectionSetNode | undefined, Pick<Size, 'columns'>>
}

/** Refuses an operation that is too deep or may give too much. Gives what to know while it runs. */
export function checkQuery(
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Record<string, unknown>,
  limits: Limits,
): QueryShape {
  const fragments = new Map(
    document.definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [])),
  )
  // Each fragment is measured once, so that fragments which double each other cost no more to refuse than to read.
  const measured = new Map<SelectionSetNode, Size>()

  let rowCost = 1

  function lengthOf(field: GraphQLField<unknown, unknown>, node: FieldNode): number | undefined {
    if (!field.args.some(({ name }) => name === 'first')) return undefined
    const { first, last } = getArgumentValues(field, node, variables) as { first?: number | null; last?: number | null }
    const fallback = field.args.find(({ name }) => name === 'first')?.defaultValue as number | undefined
    return Math.min(Math.max(first ?? last ?? fallback ?? defaultPageSize, 1), mostEventsPerRead)
  }

  function measureField(node: FieldNode, parent: GraphQLNamedType): Size {
    const name = node.name.value
    const field = metaFields.get(name) ?? ('getFields' in parent ? parent.getFields()[name] : undefined)
    if (!node.selectionSet || !field || !('args' in field)) return leaf
    const inner = measure(node.selectionSet, getNamedType(field.type))
    if (metaFields.has(name)) return { ...leaf, once: inner.once * introspectionWeight }
    const size = { ...leaf, depth: inner.depth + 1, lists: inner.lists, columns: inner.columns }
    const length = lengthOf(field, node)
    if (!isListType(getNullableType(field.type))) {
      return { ...size, once: 1 + inner.once + inner.eachRow * (length ?? 1) }
    }
    if (parent.name.endsWith('Connection')) return { ...size, eachRow: inner.once }
    if (length) return { ...size, once: 1 + inner.once * length }
    if (!parent.name.startsWith('__')) rowCost = Math.max(rowCost, inner.once)
    const isCycle = inner.lists.includes(field) && !parent.name.startsWith('__')
    return {
      ...size,
      once: 1 + inner.once * (isCycle ? cycleLength : assumedListLength),
      lists: [...inner.lists, field],
    }
  }

  function measure(selectionSet: SelectionSetNode, parent: GraphQLNamedType): Size {
    const known = measured.get(selectionSet)
    if (known) return known
    const total: Size = { once: 0, eachRow: 0, depth: 0, fields: 0, lists: [], columns: [] }
    for (const selection of selectionSet.selections) {
      const node = selection.kind === Kind.FRAGMENT_SPREAD ? fragments.get(selection.name.value) : selection
      if (!node) continue
      const size =
        node.kind === Kind.FIELD
          ? measureField(node, parent)
          : measure(node.selectionSet, schema.getType(node.typeCondition?.name.value ?? '') ?? parent)
      total.once += size.once
      total.eachRow += size.eachRow
      total.fields += size.fields
      total.lists = unique([...total.lists, ...size.lists])
      const own = node.kind === Kind.FIELD ? columnsFor(parent.name, node.name.value) : []
      total.columns = unique([...total.columns, ...size.columns, ...own])
      total.depth = Math.max(total.depth, size.depth)
    }
    measured.set(selectionSet, total)
    return total
  }

  const { once, depth, fields } = measure(
    operation.selectionSet,
    schema.getRootType(operation.operation) as GraphQLNamedType,
  )
  limits.queryDepth.check(depth, "The query's depth")
  limits.queryCost.check(once, "The query's cost")
  return { rootFields: fields, rowCost, measured }
}

/** Validation compares every two fields of one name, with their arguments, so its work is bounded before it begins. */
export function checkValidationWork(document: DocumentNode, limits: Limits): void {
  const byName = new Map<string, { count: number; weight: number }>()
  visit(document, {
    Field({ alias, name, arguments: args = [] }) {
      const seen = byName.get((alias ?? name).value) ?? { count: 0, weight: 0 }
      const argumentChars = (args.at(-1)?.loc?.end ?? 0) - (args[0]?.loc?.start ?? 0)
      byName.set((alias ?? name).value, { count: seen.count + 1, weight: seen.weight + 2 + argumentChars / 2 })
    },
  })
  const work = [...byName.values()].reduce((sum, { count, weight }) => sum + (count - 1) * weight, 0)
  limits.queryCost.check(work, 'The cost of checking so many fields of one name')
}

/** Escapes can make a text six times as long. */
const jsonBytesOf = (text: string) =>
  /[^ !#-[\]-~]/.test(text) ? Buffer.byteLength(JSON.stringify(text)) : text.length + 2

/** About how many bytes the JSON of a result takes. It stops counting once they are more than `most`. */
export function sizeOf(result: unknown, most: number): number {
  let left = most
  const fits = (value: unknown): boolean => {
    left -= typeof value === 'string' ? jsonBytesOf(value) : 4
    if (typeof value === 'object') {
      for (const key in value) {
        left -= key.length + 4
        if (!fits(value[key as keyof object])) return false
      }
    }
    return left >= 0
  }
  fits(result)
  return most - left
}
