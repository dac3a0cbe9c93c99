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
import { badInput } from '../lib/errors.js'
import { cleanDeep, isTooDeep, maxJsonDepth } from '../lib/json.js'
import type { Context } from './context.js'
import type { Documents } from './documents.js'
import { publicError } from './errors.js'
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
    const { errors } = getVariableValues(schema, definition.variableDefinitions ?? [], variableValues, {
      maxErrors: 10,
    })
    if (errors) return refuse(errors)
    return { type: definition.operation, schema, document, operationName, variableValues, contextValue: context }
  } catch (error) {
    return refuse([error])
  }
}

/** An argument that graphql-js finds wrong only while executing, such as a null variable for a required field. */
const isArgumentFault = ({ message }: GraphQLError) => message.startsWith('Argument "')

export function withPublicErrors(result: ExecutionResult, { core }: Context): ExecutionResult {
  if (!result.errors) return result
  return { ...result, errors: result.errors.map((error) => publicError(error, core.log, isArgumentFault(error))) }
}

export const run = async (operation: Operation) => withPublicErrors(await execute(operation), operation.contextValue)

export async function subscribe(operation: Operation): Promise<Subscription | ExecutionResult> {
  const source = await createSourceEventStream(operation)
  if (!(Symbol.asyncIterator in source)) return withPublicErrors(source, operation.contextValue)
  return new Subscription(source[Symbol.asyncIterator](), operation.contextValue, (rootValue) => {
    const result = execute({ ...operation, rootValue })
    return 'then' in result
      ? result.then((done) => withPublicErrors(done, operation.contextValue))
      : withPublicErrors(result, operation.contextValue)
  })
}
