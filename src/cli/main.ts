import { Command, Option } from 'commander'
import { RunwireError, SetupError } from '../lib/errors.js'
import { description, version } from '../lib/package-file.js'
import type { ApplyOptions } from './apply.js'
import type { ChatOptions } from './chat.js'
import type { EvalOptions } from './eval.js'
import type { ExportOptions } from './export.js'
import type { KnowledgeOptions } from './load-knowledge.js'
import type { SkillsOptions } from './load-skills.js'

// Each command loads only what it needs, so that `chat` does not wait for the server's modules.
const program = new Command('runwire').description(description).version(version)

const configOption = () => new Option('--config <file>', 'providers, models and tools (default: runwire.config.mjs)')
type Configured = { config?: string }

program
  .command('serve')
  .description('migrate, then serve; settings come from the environment')
  .showHelpAfterError('Its settings are environment variables, such as PORT.')
  .addOption(configOption())
  .action(async ({ config }: Configured) => (await import('./serve.js')).serve(config))

program
  .command('doctor')
  .description('check the settings, the database and each provider, with one tiny call to each')
  .argument('[models...]', 'the models to call (default: one of each provider)')
  .addOption(configOption())
  .action(async (models: string[], { config }: Configured) => (await import('./doctor.js')).doctor(models, config))

program
  .command('chat')
  .description('talk to an agent; Ctrl-C cancels the answer')
  .argument('[text...]', 'one message; without it, a conversation, or what is piped in')
  .option('-a, --agent <name>', "the agent's name or id (default: the oldest)")
  .option('-w, --workspace <id>', "the agent's workspace (default: the token's)")
  .addOption(new Option('-s, --session <id>', 'carry on this session').conflicts('agent'))
  .action(async (words: string[], options: ChatOptions) => (await import('./chat.js')).chat(words, options))

program
  .command('knowledge')
  .description("manage a workspace's documents")
  .command('load')
  .description("upload a folder's Markdown and text files, and with --types its other documents")
  .argument('<dir>', 'the folder')
  .option('--types <list>', 'also load these: any of pdf,docx,xlsx,csv,html, or all')
  .option('--groups <list>', "only these groups' end users find the documents; an empty list opens them to all")
  .option('--language <tag>', 'such as de (default: detected)')
  .option('--prefix <path>', 'a folder to put before every key')
  .option('--prune', 'delete the documents under the prefix that have no file; with no prefix, in the whole workspace')
  .option('-w, --workspace <id>', "the workspace (default: the token's)")
  .action(async (dir: string, options: KnowledgeOptions) =>
    (await import('./load-knowledge.js')).loadKnowledge(dir, options),
  )

program
  .command('skills')
  .description("manage a workspace's skills")
  .command('load')
  .description('upload skills in the Agent Skills format')
  .argument('<dir>', "one skill's folder, or a folder of many")
  .option('-w, --workspace <id>', "the workspace (default: the token's)")
  .action(async (dir: string, options: SkillsOptions) => (await import('./load-skills.js')).loadSkills(dir, options))

program
  .command('apply')
  .description('make the workspace as a folder describes it: agents, skills, knowledge, tools and evals')
  .argument('<dir>', 'the folder')
  .option('--dry-run', 'print the plan, and change nothing')
  .option('--prune', 'also delete what has no file, of each kind whose folder is there')
  .option('--draft', 'store changes to agents as drafts, and change nothing that a published agent uses')
  .option('-w, --workspace <id>', "the workspace (default: the token's)")
  .action(async (dir: string, options: ApplyOptions) => (await import('./apply.js')).apply(dir, options))

program
  .command('export')
  .description('write the workspace as files for apply')
  .argument('<dir>', 'the folder')
  .option('--conversations', "also write the eval cases that were copied from users' conversations")
  .option('-w, --workspace <id>', "the workspace (default: the token's)")
  .action(async (dir: string, options: ExportOptions) => (await import('./export.js')).exportProject(dir, options))

program
  .command('eval')
  .description("run an agent's eval cases; exits with 1 unless all pass")
  .argument('<agent>', "the agent's name or id")
  .option(
    '-n, --number <version>',
    'the version to test (default: the newest if it is a draft, else the published one)',
  )
  .option('--judge <model>', "the model that judges rubrics (default: the published version's)")
  .option('--case <names...>', 'only these cases')
  .option('-w, --workspace <id>', "the workspace (default: the token's)")
  .action(async (agent: string, options: EvalOptions) => (await import('./eval.js')).evaluate(agent, options))

const daemon = program
  .command('daemon')
  .description("run a LOCAL runtime's tasks with Claude Code; RUNWIRE_TOKEN holds the runtime token")
  .option('--root <dir>', 'where the work directories are (default: ~/.runwire-work)')
  .option('--repo <dir>', 'make each new directory a worktree of this git repository')
  .addOption(new Option('--program <path>', 'Claude Code').env('RUNWIRE_CLAUDE_PROGRAM').default('claude'))
  .option('--concurrency <count>', 'the most tasks at once', '2')
  .option('--permission-mode <mode>', 'the most that an agent gets', 'acceptEdits')
  .option('--allowed-tools <rules...>', 'the most that an agent may use unasked (default: none)')
  .option('--grace-seconds <seconds>', 'how long runs may go on after a signal', '20')
  .action(async (flags: object) => (await import('./daemon.js')).runDaemon(flags))

daemon
  .command('prune')
  .description('remove old work directories under --root; branches stay')
  .option('--days <days>', 'how long a directory must have been unused', '14')
  .option('--force', 'remove uncommitted work too')
  .action(async (_flags, command: Command) => (await import('./daemon.js')).pruneWorkDirs(command.optsWithGlobals()))

program
  .command('migrate')
  .description("bring the database's tables up to date, and exit")
  .addOption(configOption())
  .action(async ({ config }: Configured) => (await import('./migrate.js')).migrateOnly(config))

program
  .command('copy-database')
  .description('copy the embedded database to an empty PostgreSQL, and check the copy; stop the server first')
  .argument('<url>', 'such as postgres://USER:PASSWORD@HOST/DATABASE')
  .addOption(configOption())
  .action(async (url: string, { config }: Configured) =>
    (await import('./copy-database.js')).copyToPostgres(url, config),
  )

program
  .command('schema')
  .description('print the GraphQL schema')
  .action(async () => void process.stdout.write((await import('../graphql/schema.js')).printedSchema()))

// A reader such as `head` may close the pipe early.
process.stdout.on('error', () => process.exit(1))

await program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof SetupError || error instanceof RunwireError)) throw error
  process.stderr.write(`${error.message}\n`)
  process.exitCode = 1
})
