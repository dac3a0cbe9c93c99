/** What a list without pages is taken to hold. The rows beyond that are counted as they are read. */
export const assumedListLength = 5
