import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { button } from './browser.ts'

export async function chooseFolder(page, label, name, files) {
  const folder = join(mkdtempSync(join(process.env.TEST_SCRATCH, 'upload-')), name)
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  await choose(page, label, folder)
}

async function choose(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).click()])
  await chooser.setFiles(files)
}

export const chooseFile = (page, label, name, text) =>
  choose(page, label, { name, mimeType: 'text/plain', buffer: Buffer.from(text) })
