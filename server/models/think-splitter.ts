export type Delta = { type: "text" | "reasoning"; text: string };

const OPENING = ["<think>", "<thinking>"];
const CLOSING = ["</think>", "</thinking>"];
const LONGEST_TAG = "</thinking>".length;
const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/s;

/**
 * Parts a model's `<think>` blocks from its reply while they stream in. It holds back only what could still
 * turn out to be a tag, so the result is the same wherever the stream is cut. Tags in Markdown code are text.
 */
export class ThinkSplitter {
  text = "";
  reasoning = "";
  /** Text that had been given out was then found to be reasoning. */
  recanted = false;
  readonly #onDelta: (delta: Delta) => void;
  #pending = "";
  #deltas: Delta[] = [];
  #thinking = false;
  #hasThought = false;
  /** Space before the first word, which is dropped if it only surrounds a thought. */
  #leadingSpace = "";
  #line = "";
  #fence: string | undefined;

  constructor(onDelta: (delta: Delta) => void) {
    this.#onDelta = onDelta;
  }

  push(chunk: string): void {
    this.#pending += chunk;
    this.#drain(false);
  }

  /** Takes reasoning that the provider has already set apart. */
  think(text: string): void {
    this.#hasThought = true;
    this.#emit("reasoning", text);
    this.#drain(false);
  }

  /** In a reply that was cut short, half a tag at the end is taken for a tag. */
  end({ cutShort }: { cutShort: boolean }): void {
    this.#drain(true, cutShort);
  }

  #drain(ended: boolean, cutShort = false): void {
    while (this.#pending) {
      const taken = this.#pending.startsWith("<") ? this.#takeBracket(ended, cutShort) : this.#takePlain();
      if (taken === 0) break;
      this.#pending = this.#pending.slice(taken);
    }
    for (const delta of this.#deltas.splice(0)) this.#onDelta(delta);
  }

  /** Takes up to the next bracket or through the end of the line, and returns how much that was. */
  #takePlain(): number {
    const [piece = ""] = /^<?[^<\n]*\n?/.exec(this.#pending) ?? [];
    if (this.#thinking) this.#emit("reasoning", piece);
    else this.#say(piece);
    return piece.length;
  }

  /** Returns 0 when only more of the stream can tell what the bracket begins. */
  #takeBracket(ended: boolean, cutShort: boolean): number {
    if (!this.#thinking && this.#fence) return this.#takePlain();
    const head = this.#pending.slice(0, LONGEST_TAG).toLowerCase();
    const tags = this.#thinking ? CLOSING : [...OPENING, ...CLOSING];
    const tag = tags.find((tag) => head.startsWith(tag));
    if (!tag) {
      if (!tags.some((tag) => tag.startsWith(head))) return this.#takePlain();
      if (!ended) return 0;
      return cutShort ? head.length : this.#takePlain();
    }
    if (this.#thinking) {
      this.#thinking = false;
      return tag.length;
    }

    const inCode = this.#isInCodeSpan(ended);
    if (inCode === undefined) return 0;
    if (inCode) return this.#takePlain();
    if (OPENING.includes(tag)) this.#thinking = true;
    else {
      const next = this.#pending[tag.length];
      if (next === undefined && !ended) return 0;
      const endsLine = next === undefined || next === "\n" || next === "\r";
      if (!endsLine && this.#line.trim()) return this.#takePlain();
      if (!this.#hasThought) this.#recant();
    }
    this.#hasThought = true;
    return tag.length;
  }

  /** A backtick opens a code span only if its partner follows on the same line. */
  #isInCodeSpan(ended: boolean): boolean | undefined {
    const opener = (this.#line.match(/`+/g) ?? []).reduce(
      (open, run) => (open === run ? "" : open || run),
      "",
    );
    if (!opener) return false;
    const [rest = ""] = this.#pending.split("\n", 1);
    const lineIsWhole = ended || rest.length < this.#pending.length;
    const runs: string[] = rest.match(lineIsWhole ? /`+/g : /`+(?=[^`])/g) ?? [];
    if (runs.includes(opener)) return true;
    return lineIsWhole ? false : undefined;
  }

  /** Some chat templates open the block themselves, so only its end shows that all before it was thought. */
  #recant(): void {
    this.recanted ||= this.text !== "";
    this.reasoning += this.text;
    this.text = "";
    this.#line = "";
  }

  #say(piece: string): void {
    this.#line += piece;
    if (piece.endsWith("\n")) this.#endLine();
    if (this.text) this.#emit("text", piece);
    else if (!piece.trim()) this.#leadingSpace += piece;
    else this.#emit("text", this.#hasThought ? piece.trimStart() : this.#leadingSpace + piece);
  }

  #endLine(): void {
    const [, marker, after = ""] = FENCE.exec(this.#line) ?? [];
    if (!this.#fence) this.#fence = marker;
    else if (marker?.startsWith(this.#fence) && !after.trim()) this.#fence = undefined;
    this.#line = "";
  }

  #emit(type: Delta["type"], text: string): void {
    if (!text) return;
    this[type] += text;
    const last = this.#deltas.at(-1);
    if (last?.type === type) last.text += text;
    else this.#deltas.push({ type, text });
  }
}
