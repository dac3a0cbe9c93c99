/** All that the checker is given. Each part of the run adds what it saw. */
export const emptyHistory = () => ({
  /** `{ id, writePolicy, maxConcurrentTasks }` */
  agents: [],
  /** `{ key, whenBusy, taskIds, cancelled, providerErrors, closing }`, with a task id for each answer to the send. */
  sends: [],
  /** `{ sessionId, taskId, events }`: what one client received over all its connections. A session's has no task. */
  streams: [],
  /** `{ stamp, keys }` for each request to the model: the keys of the user's messages in it. */
  heard: [],
  /** `{ id, finished, passed, failed, errored, cases }` at the end, and the ids of the forks. */
  evals: [],
  forkIds: [],
  /** Whether the client approved, by the id of the call. */
  decisions: {},
  /** `{ toolUseId, toolName }` for each time that a tool ran. */
  executions: [],
  /** `{ toolUseId, key }` for each request that an HTTP tool's backend got. */
  requests: [],
  /** `{ kind, from, to }` for each fault of a node or of the database. */
  faults: [],
  /** `{ operation, code, message }` for each error that a node gave a client. */
  clientErrors: [],
  /** Why the provider refused requests as invalid. */
  refusals: [],
  /** Nodes that ended unasked, or did not stop cleanly when asked. */
  crashes: [],
  /** How often a node repeats a failed model call. */
  modelRetries: 4,
  /** What is stored at the end: every task, and each session's log by its id. */
  tasks: [],
  logs: {},
})
