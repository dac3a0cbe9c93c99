import { createContext, Script } from 'node:vm'
import type { Ajv, Options } from 'ajv'
import { LRUCache } from 'lru-cache'
import { messageOf } from './errors.js'
import type { Json, JsonObject } from './json.js'
import { modernised } from './schema-forms.js'
import { firstChars } from './text.js'

/** What is wrong with a value, if anything. `name` is what the message calls it. */
export type SchemaCheck = (value: Json, name: string) => string | undefined

const timeoutMs = 500
const compiled = new LRUCache<string, SchemaCheck>({ max: 200 })
const sandbox = createContext({})
const callWork = new Script('work()')

/** A pattern or a web of references can take for ever. Only a script's time-out can interrupt that. */
function bounded<T>(work: () => T): T {
  sandbox.work = work
  for (const began = process.cpuUsage(); ; ) {
    try {
      return callWork.runInContext(sandbox, { timeout: timeoutMs })
    } catch (error) {
      // On a starved machine the time passes with hardly any of it spent here.
      const starved = process.cpuUsage(began).user / 1000 < timeoutMs / 2
      if (!starved || (error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    }
  }
}

type Dialect = new (options: Options) => Pick<Ajv, 'compile' | 'validateSchema'>

/** Many patterns in use, such as `\_` or `[\w-.]`, are legal only without the flag `u`. */
function toRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags)
  } catch {
    return new RegExp(pattern)
  }
}

const options: Options = {
  strict: false,
  validateFormats: false,
  validateSchema: false,
  logger: false,
  code: { regExp: Object.assign(toRegExp, { code: 'toRegExp' }) },
}

const loadDialect = async (name: Json | undefined): Promise<Dialect> =>
  /draft-0|2019-09/.test(String(name))
    ? (await import('ajv/dist/2019.js')).Ajv2019
    : (await import('ajv/dist/2020.js')).Ajv2020

/** These are shared, and see a schema only as data. One that compiles a schema keeps its ids and code for good. */
const judges = new Map<Dialect, InstanceType<Dialect>>()

function judgeOf(Dialect: Dialect): InstanceType<Dialect> {
  const judge = judges.get(Dialect) ?? new Dialect({ ...options, validateSchema: true })
  // The first use compiles the dialect's own schema, which is slow and must not be interrupted.
  judge.validateSchema({})
  judges.set(Dialect, judge)
  return judge
}

/** Without these, a check takes no longer than the schema's size times the value's. */
const mayTakeLong = /"(pattern|patternProperties|uniqueItems|\$ref|\$dynamicRef|\$recursiveRef)"/
const mostQuickSteps = 1_000_000

export const isCompiled = (schema: JsonObject) => compiled.has(JSON.stringify(schema))

/** Takes draft 7, 2019-09 and, by default, 2020-12. `format` is not checked. Throws if the schema is not valid. */
export async function compileSchema(schema: JsonObject): Promise<SchemaCheck> {
  const key = JSON.stringify(schema)
  const known = compiled.get(key)
  if (known) return known
  const { $schema: dialect, $async: _notStandard, ...rest } = modernised(schema)
  const Dialect = await loadDialect(dialect)
  const [judge, compiler] = [judgeOf(Dialect), new Dialect(options)]
  const validate = bounded(() => {
    judge.validateSchema(rest, true)
    return compiler.compile(rest)
  })
  const longestQuick = mayTakeLong.test(key) ? 0 : mostQuickSteps / key.length
  const check: SchemaCheck = (value, name) => {
    try {
      // A time-out costs a thread.
      const isQuick = longestQuick > 0 && JSON.stringify(value).length <= longestQuick
      if (isQuick ? validate(value) : bounded(() => validate(value))) return undefined
    } catch (error) {
      return `${name} could not be checked against the schema: ${messageOf(error)}`
    }
    const faults = (validate.errors ?? []).slice(0, 5).map(({ instancePath, message, params }) => {
      const detail = params.allowedValues ?? params.additionalProperty
      return `${name}${instancePath} ${message}${detail === undefined ? '' : `: ${JSON.stringify(detail)}`}`
    })
    return firstChars(faults.join('; '), 1000)
  }
  compiled.set(key, check)
  return check
}
