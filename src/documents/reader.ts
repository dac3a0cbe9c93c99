import type { Apart } from '../lib/apart/apart.js'
import type { Limits } from '../lib/limit.js'
import type { readDocument, Upload } from './read-document.js'

export interface ReaderCore {
  apart: Apart
  limits: Limits
}

/** A file's text, read off the event loop. It throws BAD_USER_INPUT with the cause, or LIMIT_EXCEEDED. */
export function readApart({ apart, limits }: ReaderCore, userId: string, upload: Omit<Upload, 'limits'>) {
  const { filePages, fileExpandedBytes, documentBytes } = limits
  const input = { ...upload, limits: { filePages, fileExpandedBytes, documentBytes } }
  return apart.run<typeof readDocument>(userId, { module: 'documents/read-document', name: 'readDocument', input })
}
