import { strToU8, zipSync } from 'fflate'

/** A PDF with these pages, each a list of lines. A line that starts with `# ` is set in large type. */
export function pdfOf(pages) {
  const draw = (line) => `/F 1${line.startsWith('# ') ? 8 : 0} Tf (${line.replace(/^# /, '')}) Tj 0 -12 Td`
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pages.flatMap((lines, index) => {
      const stream = `BT 50 780 Td ${lines.map(draw).join('\n')} ET`
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * index} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ]
    }),
  ]
  let body = '%PDF-1.4\n'
  const places = objects.map((object, index) => {
    const at = body.length
    body += `${index + 1} 0 obj\n${object}\nendobj\n`
    return `${String(at).padStart(10, '0')} 00000 n \n`
  })
  const size = objects.length + 1
  return Buffer.from(
    `${body}xref\n0 ${size}\n0000000000 65535 f \n${places.join('')}trailer << /Size ${size} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF`,
  )
}

export const zipOf = (entries) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(entries).map(([name, text]) => [name, strToU8(text)]))))

/** Gives the answer's body, and throws it if the file is refused. */
export async function upload({ url, token }, name, body) {
  const response = await fetch(`${url}/files?${new URLSearchParams({ name })}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body,
  })
  const answer = await response.json()
  if (!response.ok) throw Object.assign(new Error(answer.message), answer)
  return answer
}

export async function addDocument(
  caller,
  name,
  body,
  input = {},
  fields = 'id key title content groups language url file { id }',
) {
  const { id: fileId } = await upload(caller, name, body)
  return (await caller.mutate('addKnowledgeFile', { fileId, ...input }, `doc { ${fields} }`)).doc
}

export const terms = pdfOf([
  ['# Terms', 'These are the terms of the shop.'],
  ['We ship on Mondays. Refunds take thirty days.'],
])
