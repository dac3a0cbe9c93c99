import { skillMarkdown } from '../../catalog/skill-markdown.js'
import { readRevision, type VersionedSkill } from '../../catalog/skill-reads.js'
import { longestWaitSeconds } from '../../sessions/tasks/await-task.js'
import { claimTask } from '../../worker/daemons/claim.js'
import type { Claim } from '../../worker/daemons/describe-claim.js'
import { builder } from '../builder.js'
import { TextFileRef } from './text-files.js'
import { objectOf } from './types.js'

const ClaimedSkill = objectOf<VersionedSkill>(
  'ClaimedSkill',
  'A skill as a folder in the Agent Skills format.',
  (t) => ({
    name: t.exposeString('name', { description: "The folder's name." }),
    files: t.field({
      description: 'SKILL.md among them.',
      type: [TextFileRef],
      async resolve({ revisionId }, _args, { core }) {
        const revision = await readRevision(core.db, revisionId)
        return [{ path: 'SKILL.md', content: await skillMarkdown(revision) }, ...revision.files]
      },
    }),
  }),
)

const ClaimRef = objectOf<Claim>(
  'Claim',
  'A run that a daemon now holds. It should report once before it does anything that has an effect.',
  (t) => ({
    runId: t.exposeID('runId', { description: 'For `reportRun` and `finishRun`.' }),
    taskId: t.exposeID('taskId', { description: 'The task.' }),
    sessionId: t.exposeID('sessionId', { description: 'The same for all tasks of one agent and issue key.' }),
    prompt: t.exposeString('prompt', { description: 'What is asked, with any page context.' }),
    issueKey: t.exposeString('issueKey', { description: "The task's.", nullable: true }),
    agentName: t.exposeString('agentName', { description: "The agent's name." }),
    instructions: t.exposeString('instructions', {
      description: "The agent's instructions with the session's rules and profile.",
    }),
    model: t.exposeString('model', {
      description: "The session's or the agent's. Null leaves it to the daemon.",
      nullable: true,
    }),
    runtimeConfig: t.expose('runtimeConfig', {
      description: "The agent's `permissionMode` and `allowedTools`.",
      type: 'JSON',
    }),
    maxIterations: t.exposeInt('maxIterations', { description: 'The most model calls that the run may make.' }),
    maxCostUsd: t.exposeFloat('maxCostUsd', {
      description: "The least that is left of the agent's cap, those of the tasks that delegated it, and the budgets.",
      nullable: true,
    }),
    skills: t.expose('skills', { description: "The agent's skills.", type: [ClaimedSkill] }),
    priorSessionId: t.exposeString('priorSessionId', {
      description: "The agent program's own session id, from this session's last run on this runtime.",
      nullable: true,
    }),
    priorWorkDir: t.exposeString('priorWorkDir', { description: 'The `workDir` of that run.', nullable: true }),
    leaseSeconds: t.exposeInt('leaseSeconds', { description: 'The run is lost after this long without a report.' }),
  }),
)

const ClaimTaskPayload = objectOf<{ claim: Claim | undefined }>(
  'ClaimTaskPayload',
  'The result of `claimTask`.',
  (t) => ({
    claim: t.expose('claim', { description: 'Null if no task was ready in time.', type: ClaimRef, nullable: true }),
  }),
)

builder.mutationField('claimTask', (t) =>
  t.field({
    description: "For daemons, with a runtime token. Opens a run on the runtime's next task.",
    type: ClaimTaskPayload,
    args: {
      waitSeconds: t.arg.int({
        description: `How long to wait for work: ${longestWaitSeconds} at most.`,
        defaultValue: 0,
      }),
    },
    resolve: async (_root, { waitSeconds }, context) => ({
      claim: await context.whileHeard((signal) => claimTask(context.core, context.actor, waitSeconds ?? 0, signal)),
    }),
  }),
)
