import { useAgents } from '../agents/agent-choice.js'
import { usePaged } from '../data/use-query.js'
import { useConsole } from '../shell/context.js'
import { useParam } from '../shell/route.js'
import { Badge } from '../ui/badge.js'
import { Source } from '../ui/details.js'
import { DialogButton } from '../ui/dialog.js'
import { optionsOf } from '../ui/field.js'
import { Page } from '../ui/page.js'
import { RelativeTime } from '../ui/relative-time.js'
import { Empty, Loaded, LoadMore } from '../ui/states.js'
import { CaseDialog } from './case-dialog.js'
import type { RatedFragment } from './evals.generated.js'
import { RatingsDocument } from './evals.generated.js'
import './evals.css'

const shownChars = 1500
const clipped = (text: string) => (text.length > shownChars ? `${text.slice(0, shownChars)}…` : text)

function Rating({ rated: { id, rating, comment, author, createdAt, message } }: { rated: RatedFragment }) {
  const { task } = message
  const isTestable = task && !task.agent.deletedAt && task.agent.runtimeMode !== 'LOCAL'
  return (
    <article className="card stack" aria-label={`Rating by ${author?.name}`}>
      <div className="row wrap">
        <Badge tone={rating === 'UP' ? 'success' : 'danger'}>{rating === 'UP' ? 'Good' : 'Bad'}</Badge>
        <span className="grow muted small">
          {[author?.name, task?.agent.name, task?.agentVersion && `Version ${task.agentVersion.number}`]
            .filter(Boolean)
            .join(' · ')}
          {' · '}
          <RelativeTime time={createdAt} />
        </span>
        {task && <a href={`#/chat/${task.session.id}`}>Open the session</a>}
        {isTestable && (
          <DialogButton
            name={`case-${id}`}
            icon="check"
            dialog={(close) => (
              <CaseDialog
                agentId={task.agent.id}
                source={{ ...task, complaint: rating === 'DOWN' ? comment : null }}
                onClose={close}
              />
            )}
          >
            Make an eval case
          </DialogButton>
        )}
      </div>
      {comment && <p className="eval-prompt">“{comment}”</p>}
      {task && <p className="muted eval-prompt">Asked: {clipped(task.prompt)}</p>}
      <Source text={clipped(message.text)} />
    </article>
  )
}

export function FeedbackPage() {
  const workspaceId = useConsole().workspace.id
  const [[agentId, setAgentId], [given, setRating]] = [useParam('agent'), useParam('rating')]
  const rating = (['UP', 'DOWN'] as const).find((one) => one === given)
  const list = usePaged(
    RatingsDocument,
    { workspaceId, agentId: agentId || null, rating },
    (data) => data.feedback,
    ['TIME'],
    { newestFirst: true },
  )

  return (
    <Page title="Feedback" description="What people thought of answers, newest first.">
      <div className="row wrap">
        <select aria-label="Agent" value={agentId} onChange={({ target }) => setAgentId(target.value)}>
          <option value="">All agents</option>
          {optionsOf(useAgents().data)}
        </select>
        <select aria-label="Rating" value={rating ?? ''} onChange={({ target }) => setRating(target.value)}>
          <option value="">Good and bad</option>
          <option value="DOWN">Bad</option>
          <option value="UP">Good</option>
        </select>
      </div>
      <Loaded query={list}>
        {(all) =>
          all.length > 0 ? (
            all.map((rated) => <Rating key={rated.id} rated={rated} />)
          ) : (
            <Empty icon="thumb-down" title="No ratings">
              They come from the thumbs under an answer, here and in your own UI.
            </Empty>
          )
        }
      </Loaded>
      <LoadMore list={list} />
    </Page>
  )
}
