import { unescape as decodeLeniently } from 'node:querystring'
import type { Definition } from './definition.js'
import { Unusable } from './unusable.js'

export type Variables = Readonly<Record<string, string | undefined>>

/** A definition with its places filled in, and the values that must not come back from the server. */
export type Launch = Definition & { secrets: string[] }

const place = /\$\{([^}]*)\}/g
const reference = /^(session\.)?([a-z_]\w*)(?::-(.*))?$/is
const legalHeaderValue = /^[\t\x20-\x7e\x80-\xff]*$/
const namesSecret = /key|token|secret|passw|authorization|credential|cookie/i

const valuesOf = (definition: Definition) => (definition.type === 'stdio' ? definition.env : definition.headers)

/** The names of the session's values that the server is given. */
export const sessionNamesIn = (definition: Definition): string[] =>
  Object.values(valuesOf(definition))
    .flatMap((value) => [...value.matchAll(place)])
    .flatMap(([, inside = '']) => {
      const [, ofSession, name] = reference.exec(inside) ?? []
      return ofSession && name ? [name] : []
    })

/** A server may repeat a token without its scheme, or a password without its URL. */
function secretsIn(value: string, isSecret: boolean): string[] {
  const password = URL.parse(value)?.password
  const whole = isSecret ? [value.replace(/^\s*(Bearer|Basic) /i, '')] : []
  return password ? [...whole, password, decodeLeniently(password)] : whole
}

function checkUrl(text: string): string {
  const url = URL.parse(text)
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return text
  throw new Error('url must be an http or https URL with no user name or password.')
}

/** Fills every place in one pass, so a value is never read as a place. Errors start with the field, and quote no value. */
export function launchOf(
  definition: Definition,
  variables: Variables,
  sessionValue: (name: string) => string | undefined,
): Launch {
  const secrets: string[] = []

  const fill = (template: string, field: string, kind: 'plain' | 'address' | 'value' = 'plain') =>
    template.replace(place, (_whole, inside: string) => {
      const [, ofSession, name, fallback] = reference.exec(inside) ?? []
      if (!name)
        throw new Error(`${field} has a place that is none of \${NAME}, \${NAME:-default} and \${session.NAME}.`)
      if (ofSession && kind !== 'value') {
        throw new Error(`${field} holds \${session.${name}}, which may stand only in the values of env and headers.`)
      }
      const value = ofSession ? sessionValue(name) : Object.hasOwn(variables, name) ? variables[name] : undefined
      if (value) secrets.push(...secretsIn(value, kind !== 'plain' || namesSecret.test(name)))
      const filling = value || (fallback ?? value)
      if (filling !== undefined) return filling
      if (ofSession) throw new Unusable('NEEDS_VALUE', `${field} needs ${name}, which the session's mcpEnv lacks.`)
      throw new Error(`${field} needs the variable ${name}, which is not set.`)
    })

  const fillValues = (field: 'env' | 'headers') =>
    Object.fromEntries(
      Object.entries(valuesOf(definition)).map(([name, template]) => {
        const value = fill(template, `${field}.${name}`, 'value')
        if (value === template) secrets.push(...secretsIn(value, namesSecret.test(name)))
        if (field === 'headers' && !legalHeaderValue.test(value.trim())) {
          throw new Error(`headers.${name} holds a character that is not legal in a header.`)
        }
        return [name, field === 'headers' ? value.trim() : value]
      }),
    )

  if (definition.type !== 'stdio') {
    const url = checkUrl(fill(definition.url, 'url', 'address'))
    const { id, secret, scope, params } = definition.oauthClient ?? {}
    const oauthClient = {
      id: id && fill(id, 'oauthClient.id'),
      secret: secret && fill(secret, 'oauthClient.secret', 'address'),
      scope,
      params,
    }
    return { ...definition, url, headers: fillValues('headers'), oauthClient, secrets }
  }
  return {
    ...definition,
    command: fill(definition.command, 'command'),
    args: definition.args.map((argument, index) => fill(argument, `args.${index}`)),
    cwd: definition.cwd && fill(definition.cwd, 'cwd'),
    env: fillValues('env'),
    secrets,
  }
}
