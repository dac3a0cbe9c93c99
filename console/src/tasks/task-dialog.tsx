import { Facts, Source } from '../parts/details.js'
import { dollars } from '../parts/format.js'
import { navigate } from '../shell/route.js'
import { inWords, StatusBadge } from '../ui/badge.js'
import { Dialog } from '../ui/dialog.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Loaded, Notice } from '../ui/states.js'
import { useLive } from '../ui/use-live.js'
import { useQuery } from '../ui/use-query.js'
import { TaskDocument } from './tasks.generated.js'

export function TaskDialog({ id }: { id: string }) {
  const query = useQuery(TaskDocument, { id })
  useLive(['TASK', 'SESSION'], query.reload)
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
                <a className="button" href={`#/chat/${task.session.id}`}>
                  Open session
                </a>
              </div>
            </div>
          ) : (
            <Empty icon="search" title="No such task">
              Its session was deleted, or you may not see it.
            </Empty>
          )
        }
      </Loaded>
    </Dialog>
  )
}
