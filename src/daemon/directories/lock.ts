import { type FileHandle, open, stat } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { tryLock } from 'fs-native-extensions'

/** The kernel holds the lock, until the file is closed or the process ends. Its holder may delete the file. */
export async function lockIfFree(path: string): Promise<FileHandle | undefined> {
  const file = await open(path, 'a', 0o600)
  if (tryLock(file.fd) && (await file.stat()).ino === (await stat(path).catch(() => undefined))?.ino) return file
  await file.close()
  return undefined
}

export async function waitForLock(path: string, signal: AbortSignal): Promise<FileHandle> {
  for (;;) {
    const file = await lockIfFree(path)
    if (file) return file
    await sleep(50, undefined, { signal })
  }
}
