import {
  createSourceEventStream,
  type ExecutionArgs,
  type ExecutionResult,
  execute,
  type GraphQLError,
  getOperationAST,
  getVariableValues,
  type OperationTypeNode,
} from 'graphql'
import { smallBytes } from '../access/read-meter.js'
import { badInput } from '../lib/errors.js'
import { abridged, cleanDeep, isTooDeep, maxJsonDepth } from '../lib/json.js'
import type { Context } from './context.js'
import { deltaShortcut } from './delta-shortcut.js'
import type { Documents } from './documents.js'
import { publicError } from './errors.js'
import { checkQuery, sizeOf } from './query-limits.js'
import { schema } from './schema.js'
import { Subscription } from './subscription.js'

export interface OperationRequest {
  query: string
  variables?: Record<string, unknown> | null
  operationName?: string | null
}

export interface Operation extends ExecutionArgs {
  type: OperationTypeNode
  contextValue: Context
  /** How many fields of the root type it runs. */
  rootFields: number
}

/** All that can be checked before anything runs, for every transport. Text is cleaned here, once, for all inputs. */
export function prepare(documents: Documents, request: OperationRequest, context: Context): Operation | GraphQLError[] {
  const refuse = (errors: readonly unknown[]) => errors.map((error) => publicError(error, context.core.log, true))
  try {
    const { document, faults } = documents.read(request.query)
    if (faults.length > 0) return refuse(faults)
    const { operationName } = request
    const definition = getOperationAST(document, operationName)
    if (!definition) throw badInput('operationName', 'must name one operation of the document')

    if (isTooDeep(request.variables)) throw badInput('variables', `may be nested ${maxJsonDepth} deep at most`)
    const variableValues = cleanDeep(request.variables ?? {})
    // Each fault quotes its value in full and looks for a near name, at many times the value's size in memory.
    const samples = Object.fromEntries(Object.entries(variableValues).map(([name, value]) => [name, abridged(value)]))
    const { errors, coerced } = getVariableValues(schema, definition.variableDefinitions ?? [], samples, {
      maxErrors: 10,
    })
    if (errors) return refuse(errors)
    const { rootFields, rowCost, measured } = checkQuery(document, definition, coerced, context.core.limits)
    context.rowCost = rowCost
    context.columnsUnder = (nodes = [definition]) =>
      nodes.flatMap(({ selectionSet }) => measured.get(selectionSet)?.columns ?? [])
    return {
      type: definition.operation,
      rootFields,
      schema,
      document,
      operationName,
      variableValues,
      contextValue: context,
    }
  } catch (error) {
    return refuse([error])
  }
}

/** An argument that graphql-js finds wrong only while executing, such as a null variable for a required field. */
const isArgumentFault = ({ message }: GraphQLError) => message.startsWith('Argument "')

const mostErrors = 100

function withPublicErrors(result: ExecutionResult, { core }: Context): ExecutionResult {
  if (!result.errors) return result
  return {
    ...result,
    errors: result.errors.slice(0, mostErrors).map((error) => publicError(error, core.log, isArgumentFault(error))),
  }
}

function executeWithinLimits(operation: Operation): Promise<ExecutionResult> {
  const context = operation.contextValue
  const { limits, log } = context.core
  const refuse = (refusal: Error) => ({ data: null, errors: [publicError(refusal, log)] })
  return context.answer(async (meter) => {
    const result = await execute(operation)
    if (meter.refusal) return refuse(meter.refusal)
    // Aliases can make a result far larger than what was read.
    const bytes = sizeOf(result.data, limits.responseBytes.value)
    if (bytes > limits.responseBytes.value)
      return refuse(limits.responseBytes.refusal('The size of the response in bytes'))
    meter.hold(bytes)
    return meter.refusal ? refuse(meter.refusal) : withPublicErrors(result, context)
  })
}

export async function run(operation: Operation): Promise<ExecutionResult> {
  const { type, rootFields, contextValue: context } = operation
  const { core, actor } = context
  try {
    // The request was charged as one, and may hold many mutations.
    if (type === 'mutation' && rootFields > 1) await core.rateLimiter.charge(actor, rootFields - 1)
  } catch (error) {
    return { errors: [publicError(error, core.log)] }
  }
  return executeWithinLimits(operation)
}

export async function subscribe(operation: Operation): Promise<Subscription | ExecutionResult> {
  const source = await createSourceEventStream(operation)
  if (!(Symbol.asyncIterator in source)) return withPublicErrors(source, operation.contextValue)
  const shortcut = deltaShortcut(operation)
  return new Subscription(source[Symbol.asyncIterator](), operation.contextValue, (rootValue) => {
    const delta = shortcut(rootValue)
    return delta && sizeOf(delta, smallBytes) <= smallBytes ? delta : executeWithinLimits({ ...operation, rootValue })
  })
}
