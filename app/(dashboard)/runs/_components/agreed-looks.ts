/**
 * The private runs that the reader has chosen to open, knowing that the look is logged. This is not in the
 * address, so that a pasted link or a restored tab asks first.
 */
export const agreedLooks = new Set<string>();
