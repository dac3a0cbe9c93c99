/** Without Runwire's settings, which hold the token, and without what would turn git to another repository. */
export const childEnvironment = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !/^(RUNWIRE_|GIT_(DIR|WORK_TREE|INDEX_FILE)$)/i.test(name)))
