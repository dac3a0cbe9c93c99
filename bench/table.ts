const number = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 })

const verdict = (value, goal, unit) => `${goal}${unit} or less: ${value <= goal ? 'met' : 'MISSED'}`

function cells(columns, { label, key, goal, most, ratio = true }) {
  const [base, judged = base] = columns.map((column) => column[key])
  const figures = columns.map(({ [key]: value }, index) => {
    if (value === undefined) return '-'
    return ratio && index > 0 && base > 0 ? `${number(value)} (${(value / base).toFixed(2)}x)` : number(value)
  })
  if (goal) return [label, ...figures, verdict(judged / base, goal, 'x')]
  return [label, ...figures, most ? verdict(Math.max(...columns.map((column) => column[key])), most, '') : '']
}

/**
 * Prints a Markdown table, with ratios to the first column. A row's `goal` bounds the second column's ratio, and its
 * `most` bounds every figure.
 */
export function printTable(title, columns, rows) {
  const lines = [['', ...columns.map(({ name }) => name), 'Goal'], ...rows.map((row) => cells(columns, row))]
  if (!rows.some(({ goal, most }) => goal || most)) for (const line of lines) line.pop()
  const widths = lines[0].map((_, index) => Math.max(...lines.map((line) => line[index].length)))
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  )
  const text = lines.map((line) => `| ${line.map((cell, index) => cell.padEnd(widths[index])).join(' | ')} |`)
  console.log(`\n${title}\n\n${text.join('\n')}`)
}
