export interface Finding {
  level: 'ok' | 'warning' | 'fault'
  subject: string
  text: string
}

export type Report = (finding: Finding) => void
