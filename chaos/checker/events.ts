export const is = (type) => (event) => event.__typename === type
export const adds = (type) => (event) => event.message?.__typename === type
export const isDelta = (event) => is('TextDelta')(event) || is('ThinkingDelta')(event)

export const placeOf = (sessionId, event) => `${event.__typename} ${event.sequence} of ${sessionId}`

export const eventsOf = ({ logs }, task) => (logs[task.session.id] ?? []).filter(({ taskId }) => taskId === task.id)
