import { readVersions } from '../../catalog/version-reads.js'
import { exportConversation } from '../../evals/case-conversation.js'
import { casesOfAgent, createEvalCase, deleteEvalCase, readCases, updateEvalCase } from '../../evals/cases.js'
import type { EvalView } from '../../evals/evals.js'
import { awaitEval, readEvals, readLatestEvals, resultsOfEval, startEval, stopEval } from '../../evals/evals.js'
import type { EvalCase, EvalResult } from '../../evals/tables.js'
import { longestWaitSeconds } from '../../sessions/tasks/await-task.js'
import { readTasks } from '../../sessions/tasks/reads.js'
import { noUsage, readUsageOfTasks } from '../../usage/records.js'
import { builder } from '../builder.js'
import { connect, connectionOf, pageArgs, paged } from './connection.js'
import { link, optionalLink, time } from './fields.js'
import { nodeOf } from './node.js'
import { deleteField, inputField, payloadOf, updateField } from './payloads.js'
import { AgentRef, TaskRef, UsageRef, VersionRef } from './refs.js'
import { inputOf, objectOf } from './types.js'

const about = {
  name: "Unique among the agent's cases.",
  prompt: "The user's message to answer.",
  checks: 'What a good answer must do: 1 to 20 checks.',
  conversation:
    'The messages before the prompt, and the calls that have a result ready: ' +
    '`{ history: [{ role: "user" | "assistant", text, calls }], calls: [{ tool, input, output, isError }] }`.',
}

const EvalCaseRef = nodeOf<EvalCase>('EvalCase', 'evalCase', readCases, {
  description: 'A message that an agent must answer well, and the checks that say whether it did. For admins.',
  fields: (t) => ({
    name: t.exposeString('name', { description: about.name }),
    prompt: t.exposeString('prompt', { description: about.prompt }),
    checks: t.expose('checks', { description: `${about.checks} Each is as an EvalCheckInput.`, type: 'JSON' }),
    conversation: t.field({
      description: `${about.conversation} Null if it has only a prompt.`,
      type: 'JSON',
      nullable: true,
      resolve: (evalCase, _args, context) => context.inTurn(() => exportConversation(context.core.db, evalCase)),
    }),
    copied: t.boolean({
      description: 'It was copied from a real conversation.',
      resolve: ({ sourceTaskId }) => sourceTaskId !== null,
    }),
    sourceTask: t.field(
      optionalLink(TaskRef, readTasks, 'sourceTaskId', 'The task that it was copied from, while that exists.'),
    ),
    createdAt: t.expose('createdAt', time('When it was made.')),
  }),
})

const EvalResultRef = objectOf<EvalResult>('EvalResult', 'How a version did on one case.', (t) => ({
  name: t.exposeString('name', { description: "The case's name when the eval started." }),
  evalCase: t.field(optionalLink(EvalCaseRef, readCases, 'caseId', 'Null once it is deleted.')),
  task: t.field(
    optionalLink(
      TaskRef,
      readTasks,
      'taskId',
      'It holds the answer. Null until the case starts, and once its session is gone.',
    ),
  ),
  passed: t.exposeBoolean('passed', {
    description: 'Null until it is known, and if it could not be judged.',
    nullable: true,
  }),
  error: t.exposeString('error', {
    description: 'Why it could not be judged: the agent gave no answer, or the judge failed.',
    nullable: true,
  }),
  failures: t.exposeStringList('failures', { description: 'Why each failed check failed.' }),
}))

const EvalRef = nodeOf<EvalView>('Eval', 'eval', readEvals, {
  description: "One run of an agent's cases on one version. It changes nothing outside. For admins.",
  fields: (t) => ({
    version: t.field(link(VersionRef, readVersions, 'agentVersionId', 'The version under test.')),
    judgeModel: t.exposeString('judgeModel', { description: 'The model that judges its rubrics.' }),
    finished: t.boolean({
      description: 'Every case has its result.',
      resolve: ({ finishedAt }) => finishedAt !== null,
    }),
    passed: t.exposeInt('passed', { description: 'How many cases have met all their checks.' }),
    failed: t.exposeInt('failed', { description: 'How many have failed a check.' }),
    errored: t.exposeInt('errored', { description: 'How many could not be judged.' }),
    results: t.field(paged(EvalResultRef, resultsOfEval, 'One for each case, the oldest case first.')),
    usage: t.field({
      description: 'Of the answers and of the judge.',
      type: UsageRef,
      resolve: async ({ id }, _args, context) => (await context.find(readUsageOfTasks, id)) ?? noUsage,
    }),
    createdAt: t.expose('createdAt', time('When it was started.')),
  }),
})

builder.objectField(AgentRef, 'evalCases', (t) =>
  t.field({
    description: 'Oldest first. Null for all but admins.',
    type: connectionOf(EvalCaseRef),
    nullable: true,
    args: pageArgs,
    resolve: (agent, args, context, info) =>
      context.forAdmins(agent, () => connect(context, info, args, casesOfAgent, agent.id)),
  }),
)

builder.objectField(VersionRef, 'latestEval', (t) =>
  t.field({
    description: 'The one that was started last. Null for all but admins.',
    type: EvalRef,
    nullable: true,
    resolve: async ({ id }, _args, context) => (await context.many(readLatestEvals, 'agentVersionId', id))[0],
  }),
)

builder.queryField('eval', (t) =>
  t.field({
    description: 'One eval by its id.',
    type: EvalRef,
    nullable: true,
    args: {
      id: t.arg.id({ description: "The eval's id.", required: true }),
      waitSeconds: t.arg.int({
        description: `Answers once it has finished, or after this long: ${longestWaitSeconds} at most.`,
        defaultValue: 0,
      }),
    },
    resolve: (_root, { id, waitSeconds }, { core, actor }) =>
      awaitEval(core, actor, id, waitSeconds ?? 0, core.draining),
  }),
)

const EvalCheckInput = inputOf('EvalCheckInput', 'One thing to check. Exactly one field is set.', (t) => ({
  contains: t.string({ description: 'The answer holds this text, in any letter case.' }),
  lacks: t.string({ description: 'The answer does not hold it.' }),
  callsTool: t.string({ description: 'The agent calls this tool, with valid arguments. `*` is a wildcard.' }),
  avoidsTool: t.string({ description: 'The agent does not try to call it.' }),
  rubric: t.string({ description: 'A statement about the answer, which a model judges.' }),
}))

const CreateEvalCaseInput = inputOf('CreateEvalCaseInput', 'A new eval case.', (t) => ({
  agentId: t.id({ description: 'The agent that it tests.', required: true }),
  name: t.string({ description: about.name, required: true }),
  taskId: t.id({ description: "Copies that task's history, message and tool results. Give either this or `prompt`." }),
  prompt: t.string({ description: about.prompt }),
  conversation: t.field({ description: `With \`prompt\`. ${about.conversation}`, type: 'JSON' }),
  checks: t.field({ description: about.checks, type: [EvalCheckInput], required: true }),
}))

const UpdateEvalCaseInput = inputOf(
  'UpdateEvalCaseInput',
  'Changes to a case. One that was copied from a task keeps its prompt and conversation.',
  (t) => ({
    name: t.string({ description: about.name }),
    prompt: t.string({ description: about.prompt }),
    conversation: t.field({ description: `${about.conversation} Null removes it.`, type: 'JSON' }),
    checks: t.field({ description: about.checks, type: [EvalCheckInput] }),
  }),
)

const StartEvalInput = inputOf('StartEvalInput', 'What to test.', (t) => ({
  agentVersionId: t.id({ description: 'Any version of an agent on the CLOUD runtime.', required: true }),
  caseIds: t.idList({ description: "Default: all the agent's cases." }),
  judgeModel: t.string({ description: "For rubrics. Default: the model of the agent's published version." }),
}))

const [EvalCasePayload, EvalPayload] = [payloadOf(EvalCaseRef, 'evalCase'), payloadOf(EvalRef, 'eval')]

inputField('createEvalCase', 'For admins.', { input: CreateEvalCaseInput, payload: EvalCasePayload }, createEvalCase)
updateField('updateEvalCase', 'For admins.', { input: UpdateEvalCaseInput, payload: EvalCasePayload }, updateEvalCase)
deleteField('deleteEvalCase', 'For admins. The results of past evals stay.', deleteEvalCase)
inputField(
  'startEval',
  'For admins. It returns at once: wait with `eval`. Its model calls count against budgets.',
  { input: StartEvalInput, payload: EvalPayload },
  startEval,
)

builder.mutationField('stopEval', (t) =>
  t.field({
    description: 'For admins. The cases that it had not judged count as errored.',
    type: EvalPayload,
    args: { id: t.arg.id({ description: "The eval's id.", required: true }) },
    resolve: (_root, { id }, { core, actor }) => stopEval(core, actor, id),
  }),
)
