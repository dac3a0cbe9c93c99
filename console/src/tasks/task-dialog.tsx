import { useQuery } from '../data/use-query.js'
import { navigate } from '../shell/route.js'
import { StatusBadge } from '../ui/badge.js'
import { LinkButton } from '../ui/button.js'
import { Facts, Source } from '../ui/details.js'
import { Dialog } from '../ui/dialog.js'
import { dollars, inWords } from '../ui/format.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Loaded, Missing, Notice } from '../ui/states.js'
import { TaskDocument } from './tasks.generated.js'

export function TaskDialog({ id }: { id: string }) {
  const query = useQuery(TaskDocument, { id }, ['TASK', 'SESSION'])
  return (
    <Dialog title="Task" wide onClose={() => navigate('#/tasks')}>
      <Loaded query={query}>
        {({ task }) =>
          task ? (
            <div className="stack">
              <Facts
                of={{
                  Status: <StatusBadge status={task.status} />,
                  Agent: task.agent.name,
                  'Asked by': task.requester?.name,
                  Cost: dollars(task.usage?.costUsd),
                  Created: <RelativeTime time={task.createdAt} />,
                  Ended: task.completedAt && <RelativeTime time={task.completedAt} />,
                  Priority: String(task.priority),
                  'Issue key': task.issueKey,
                }}
              />
              {task.status === 'WAITING' && (
                <Notice tone="warning">It waits for input. Its session shows what for.</Notice>
              )}
              {task.error && (
                <Notice tone="danger">
                  {inWords(task.error.code)}: {task.error.message}
                </Notice>
              )}
              {Object.entries({ Prompt: task.prompt, Result: task.result }).map(
                ([title, text]) =>
                  text && (
                    <section key={title} className="field">
                      <h3>{title}</h3>
                      <Source text={text} />
                    </section>
                  ),
              )}
              <div className="row end">
                <LinkButton href={`#/chat/${task.session.id}`}>Open session</LinkButton>
              </div>
            </div>
          ) : (
            <Missing what="task" />
          )
        }
      </Loaded>
    </Dialog>
  )
}
