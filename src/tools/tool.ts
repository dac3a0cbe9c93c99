import { z } from 'zod'
import type { Actor } from '../access/actor.js'
import type { KnowledgeCore } from '../knowledge/core.js'
import type { JsonObject } from '../lib/json.js'
import type { TraceHeaders } from '../lib/tracer.js'
import type { ToolSpec } from '../models/provider.js'
import type { SessionCore } from '../sessions/core.js'
import type { CallOutcome } from '../sessions/messages/tool-calls.js'
import type { Assignment } from '../sessions/runs/open-run.js'

export interface ToolContext {
  core: SessionCore & KnowledgeCore
  /** The current rights of the task's principal. */
  actor: Actor
  assignment: Assignment
  toolUseId: string
  /** The arguments as JSON, if they hold a number that the input does not hold exactly. */
  inputJson: string | undefined
  /** A worker that was lost had started this call, which may therefore have had its effect. */
  startedBefore: boolean
  /** Aborts when the task is cancelled or the worker stops. */
  signal: AbortSignal
  /** Names the call's span, while tracing is on. */
  trace: TraceHeaders | undefined
}

/** Who a tool is told that it acts for. */
export const userOf = ({ actor: { userId, token } }: ToolContext) => ({
  id: userId,
  endUserId: token.endUserId ?? null,
  groups: token.groups ?? [],
})

/** The call has been taken on, and its outcome will come by its callback. */
export const answeredLater = Symbol('answered later')

/** Its text is all that clients see of it. */
export type ToolOutput = string | Omit<CallOutcome, 'isError'> | typeof answeredLater

/** A call's failure in Runwire's own words, which anyone may read. What else a tool throws is hidden from end users. */
export class ToolFault extends Error {}

interface Described extends ToolSpec {
  /** A read-only tool needs no approval, runs beside its neighbours, and runs again if it is cut off. */
  readOnly: boolean
  /** `byName`: no wildcard grants it. `always`: it needs no grant. */
  grant?: 'byName' | 'always'
  /** The write policy passes it as it does a read-only tool. */
  needsNoApproval?: boolean
  /** Any other tool of its name takes its place, since applications had such names before Runwire did. */
  yields?: boolean
  /** Whether it is of use, and allowed, in this task. Default: always. */
  appliesTo?(assignment: Assignment): boolean
  /** It is Runwire's own. */
  isBuiltIn?: true
  /** What is wrong with the arguments, if anything. */
  faultIn(input: JsonObject): string | undefined
}

/** A tool that the worker calls and waits for. */
export interface ServerTool extends Described {
  answeredBy?: undefined
  /** It has one effect for each `toolUseId`, so it runs again if it is cut off. */
  idempotent?: boolean
  /** Its outcome may come by a callback, even before `run` has returned. */
  callsBack?: boolean
  /** The message of whatever it throws goes to the model as the call's error. */
  run(input: JsonObject, context: ToolContext): Promise<ToolOutput>
}

/** A tool whose result comes from elsewhere, while the task waits without a worker. */
interface DeferredTool extends Described {
  answeredBy: 'client' | 'agent'
}

export type Tool = ServerTool | DeferredTool

interface BuiltIn<Input extends z.ZodType> extends Omit<ServerTool, 'inputSchema' | 'faultIn' | 'run'> {
  input: Input
  run(input: z.output<Input>, context: ToolContext): Promise<ToolOutput>
}

export function takingInput(schema: z.ZodType): Pick<Tool, 'inputSchema' | 'faultIn'> {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(schema, { io: 'input' })
  return {
    inputSchema: inputSchema as JsonObject,
    faultIn(input) {
      const { error } = schema.safeParse(input)
      return error?.issues.map(({ path, message }) => `${z.core.toDotPath(path) || 'input'}: ${message}`).join('; ')
    },
  }
}

export const builtIn = <Input extends z.ZodType>({ input: schema, run, ...rest }: BuiltIn<Input>): ServerTool => ({
  ...rest,
  isBuiltIn: true,
  ...takingInput(schema),
  run: (input, context) => run(schema.parse(input), context),
})

export const notForEndUsers = ({ forEndUser }: Assignment) => !forEndUser
