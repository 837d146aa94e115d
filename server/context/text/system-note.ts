/** How the system speaks inside a user turn. `asData` keeps anyone else from writing this. */
export function systemNote(text: string): string {
  return `[System: ${text}]`;
}
