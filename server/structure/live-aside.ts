/** What goes beside a reply that is being written. */
export interface LiveAside {
  mood: string | null;
  faceUrl: string | null;
  /** The thoughts go on with `text` at offset `at`. Both stay empty unless Show thoughts is on. */
  thoughts: { at: number; text: string };
}
