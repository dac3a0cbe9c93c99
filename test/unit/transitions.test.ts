import { expect, test } from 'vitest'
import { transition, transitions } from '../../src/sessions/tasks/transitions.ts'
import { examplesIn } from '../support/docs.ts'

const names = Object.keys(transitions)
const [early, late] = [new Date(1000), new Date(2000)]
function after(moves, now = early, before = { status: 'QUEUED' }) {
  const task = { ...before }
  for (const name of moves) Object.assign(task, transition(task, name, now))
  return task
}

test.each([[['cancel']], [['dispatch', 'fail']], [['dispatch', 'start', 'complete']]])(
  'after %j a task holds no job and can never change again',
  (moves) => {
    const task = after(moves, early, { status: 'QUEUED', ready: true, jobId: 'job' })
    expect(task).toMatchObject({ completedAt: early, ready: false, awaitsInput: false, jobId: null })
    for (const name of names) expect(() => transition(task, name, late)).toThrow(`cannot ${name}`)
  },
)

test('a task that waits and resumes keeps the times at which it was first dispatched and started', () => {
  const waiting = after(['dispatch', 'start', 'wait'])
  expect(after(['resume', 'dispatch', 'start', 'complete'], late, waiting)).toMatchObject({
    dispatchedAt: early,
    startedAt: early,
    completedAt: late,
  })
})

test('a waiting task cannot run or complete without passing through the queue', () => {
  const allowed = names.filter((name) => transitions[name].from.includes('WAITING'))
  expect(allowed).toEqual(['resume', 'fail', 'cancel'])
})

test('the diagram in the docs shows exactly the transitions that there are', () => {
  const [diagram] = examplesIn('docs/architecture.md', 'mermaid')
  const statesOf = (state) => (state === 'Unfinished' ? ['QUEUED', 'DISPATCHED', 'RUNNING', 'WAITING'] : [state])
  const drawn = [...diagram.matchAll(/(\w+) --> (\w+): (\w+)/g)].flatMap(([, from, to, name]) =>
    statesOf(from).map((state) => `${state} ${name} ${to}`),
  )
  const made = names.flatMap((name) => transitions[name].from.map((from) => `${from} ${name} ${transitions[name].to}`))
  expect(drawn.sort()).toEqual(made.sort())
})
