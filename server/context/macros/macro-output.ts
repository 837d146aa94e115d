export const MAX_OUTPUT = 1_000_000;

/** Collects text up to the limit, and carries out `{{trim}}` in time that does not grow with the text. */
export class MacroOutput {
  #pieces: string[] = [];
  #length = 0;
  #trimming = false;

  get full(): boolean {
    return this.#length >= MAX_OUTPUT;
  }

  write(text: string): void {
    const piece = this.#trimming ? text.replace(/^[\r\n]+/, "") : text;
    if (piece === "") return;
    this.#trimming = false;
    this.#pieces.push(piece);
    this.#length += piece.length;
  }

  trim(): void {
    this.#trimming = true;
    for (let last = this.#pieces.pop(); last !== undefined; last = this.#pieces.pop()) {
      let end = last.length;
      while (last[end - 1] === "\n" || last[end - 1] === "\r") end--;
      this.#length -= last.length - end;
      if (end === 0) continue;
      this.#pieces.push(last.slice(0, end));
      return;
    }
  }

  toString(): string {
    return this.#pieces.join("").slice(0, MAX_OUTPUT);
  }
}
