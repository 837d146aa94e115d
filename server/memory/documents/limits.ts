export const MAX_DOCUMENT_BYTES = 25 * 1024 * 1024;

export const FILE_TOO_LARGE = "That file is larger than 25 MB. Split it up, or save it without its pictures.";

/** Past these, only the beginning of a file is read. Anyone can send an attachment, so it gets less. */
export const MAX_CHARACTERS = { document: 10_000_000, attachment: 1_000_000 };
