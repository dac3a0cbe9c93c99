/** The columns that may be large, and the fields that need each. A loader reads one only if such a field is selected. */
const fieldsByColumn = {
  'tasks.prompt': /^Task\.prompt$/,
  'tasks.result': /^Task\.result$/,
  'tasks.output_json': /^Task\.output$/,
  'tasks.metadata': /^Task\.metadata$/,
  'sessions.project_profile': /^Session\.projectProfile$/,
  'sessions.immutable_rules': /^Session\.immutableRules$/,
  'sessions.metadata': /^Session\.metadata$/,
  'sessions.client_tools': /^Session\.clientTools$/,
  'messages.body':
    /^(\w*Message|ToolUse|ToolResult)\.(?!(__typename|id|sequence|task|createdAt|usage|status|awaiting|approved|approver|viewerCanDecide|viewerFeedback|result)$)/,
}
const neverShown = ['tasks.attached', 'tasks.output_schema', 'sessions.sealed_mcp_env']

export const largeColumns = [...Object.keys(fieldsByColumn), ...neverShown]

export const columnsFor = (type: string, field: string) =>
  Object.entries(fieldsByColumn).flatMap(([column, fields]) => (fields.test(`${type}.${field}`) ? column : []))
