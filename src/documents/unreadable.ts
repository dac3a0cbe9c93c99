import { badInput } from '../lib/errors.js'

export const unreadable = (problem: string) => badInput('file', problem)
