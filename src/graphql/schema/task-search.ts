import { defaultTasksFound, longestTaskQuery, mostTasksFound, searchTasks } from '../../sessions/tasks/search.js'
import { mostQueryWords, searchedChars } from '../../sessions/tasks/search-terms.js'
import { builder } from '../builder.js'
import { workspaceArg } from './connection.js'
import { TaskStatus } from './enums.js'
import { TaskRef } from './refs.js'

builder.queryField('searchTasks', (t) =>
  t.field({
    description: `Tasks whose prompt, result, issue key or id matches, best first. The first ${searchedChars} characters of a prompt and of a result are searched.`,
    type: [TaskRef],
    args: {
      query: t.arg.string({
        description: `Plain text with no operators, up to ${longestTaskQuery} characters. A task must have each of its first ${mostQueryWords} words, of which the last may be unfinished.`,
        required: true,
      }),
      ...workspaceArg,
      agentId: t.arg.id({ description: "Only this agent's." }),
      status: t.arg({ description: 'Only those in these states.', type: [TaskStatus] }),
      first: t.arg.int({ description: `How many: ${mostTasksFound} at most.`, defaultValue: defaultTasksFound }),
    },
    resolve: (_root, args, context) => searchTasks(context.reading(), context.actor, args),
  }),
)
