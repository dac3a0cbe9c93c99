import { messageOf } from '../lib/errors.js'
import { loadConfigFile, readModelsConfig } from '../server/config.js'
import { embedderOf, loadModels, providerSources } from '../server/load-models.js'
import { readSettings, unknownSettings } from '../server/settings.js'
import { readConfigFile } from '../tools/mcp/config-file.js'
import { Toolbox } from '../tools/toolbox.js'
import { checkDatabase } from './doctor/database.js'
import type { Finding } from './doctor/finding.js'
import { checkEmbedder, checkModel, modelsToCheck } from './doctor/models.js'

const labels = { ok: 'ok  ', warning: 'warn', fault: 'FAIL' }

function print({ level, subject, text }: Finding): void {
  if (level === 'fault') process.exitCode = 1
  process.stdout.write(`${labels[level]}  ${subject}: ${text.replaceAll('\n', '\n      ')}\n`)
}

/** Gives undefined if the step fails, and prints why. */
async function step<Result>(subject: string, work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work()
  } catch (error) {
    print({ level: 'fault', subject, text: messageOf(error) })
    return undefined
  }
}

/** Says what would keep `runwire serve` from working, and changes nothing. It exits with 1 if anything would. */
export async function doctor(named: string[], configFile: string | undefined): Promise<void> {
  const given = await step('Settings', async () => {
    const options = await loadConfigFile(configFile)
    const { env = process.env, tools = [] } = options
    return { env, tools, config: readModelsConfig(options), settings: readSettings(env) }
  })
  if (!given) return
  const { env, tools, config, settings } = given
  const loaded = await step('Settings', async () => {
    await Toolbox.load(tools)
    if (settings.RUNWIRE_MCP_CONFIG) await readConfigFile(settings.RUNWIRE_MCP_CONFIG, env)
    const models = await loadModels(settings, config)
    const embedder = embedderOf(settings, config)
    print({ level: 'ok', subject: 'Settings', text: `The default model is ${models.defaultModel}.` })
    return { models, embedder }
  })
  for (const name of unknownSettings(env))
    print({ level: 'warning', subject: 'Settings', text: `${name} is not a setting of Runwire. Is it misspelled?` })
  await step('Database', () => checkDatabase(settings, print))
  if (!loaded) return

  const { models, embedder } = loaded
  const providers = [...providerSources(settings, config).keys()]
  const ids = named.length > 0 ? named : await modelsToCheck(models, providers, print)
  await Promise.all([
    ...ids.map((id) => step(id, () => checkModel(models, id, print))),
    embedder && step(embedder.id, () => checkEmbedder(embedder, print)),
  ])
}
