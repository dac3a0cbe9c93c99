/** A file that ships with Runwire, by its path from the package's root. */
export const packageFile = (path: string) => new URL(`../../${path}`, import.meta.url)
