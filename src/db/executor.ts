import type { Compilable, RawBuilder } from 'kysely'
import { isPlainObject } from '../lib/json.js'
import type { Row } from './driver.js'
import { camelCaseRow, query } from './query.js'

export type Statement<Result> = Compilable<Result> | RawBuilder<Result>

const compileQuery = <Result>(statement: Statement<Result>) =>
  'isRawBuilder' in statement ? statement.compile(query) : statement.compile()

/** Objects become JSON here, so that a value that cannot be sent throws before anything behind it has left. */
export const asParameter = (value: unknown) => (isPlainObject(value) ? JSON.stringify(value) : value)

export function compile(statement: Statement<unknown>): [text: string, values: unknown[]] {
  const { sql, parameters } = compileQuery(statement)
  return [sql, parameters.map(asParameter)]
}

/** Runs statements, inside a transaction or outside any. */
export abstract class Executor {
  abstract raw(text: string, values: readonly unknown[]): Promise<Row[]>

  async all<Result>(statement: Statement<Result>): Promise<Result[]> {
    const rows = await this.raw(...compile(statement))
    return rows.map(camelCaseRow) as Result[]
  }

  async first<Result>(statement: Statement<Result>): Promise<Result | undefined> {
    return (await this.all(statement))[0]
  }

  async one<Result>(statement: Statement<Result>): Promise<Result> {
    const row = await this.first(statement)
    if (row === undefined) throw new Error('A statement that must give a row gave none.')
    return row
  }
}

/** For a statement on the path of every turn that varies only in one id: it is built once. */
export function precompiled<Result>(build: (id: string) => Statement<Result>): (id: string) => Statement<Result> {
  const placeholder = '\0'
  const compiled = compileQuery(build(placeholder))
  return (id) => ({
    compile: () => ({
      ...compiled,
      parameters: compiled.parameters.map((value) => (value === placeholder ? id : value)),
    }),
  })
}
