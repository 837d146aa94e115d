export interface Complexity {
  level: "simple" | "ordinary" | "hard";
  /** Reads well after "because". */
  because: string;
}

export interface Asked {
  /** What the reply has to answer: the trigger, with its sender's messages just before it. */
  text: string;
  tokens: number;
  /** Files, links and references that came with it. */
  enclosures: number;
}

const SIMPLE_TOKENS = 30;
const HARD_TOKENS = 300;
const HARD_QUESTIONS = 3;

const CODE = /```|\b(?:function|def|class|SELECT)\b[^\n]{0,80}[({:*]/;
const SUMS = /\d ?[+*/^=×÷] ?\d|\\(?:frac|sum|int)\b/;
const WORK =
  /\b(?:step by step|prove|derive|debug|analy[sz]e|compare|translate|summari[sz]e|calculate|in detail|write (?:me )?an? )|证明|分析|翻译|总结|計算|计算|翻訳|要約/i;
const REASONS = /\b(?:why|explain|how (?:do|does|can|would|to)|remind)\b|为什么|解释|なぜ|説明/i;

/** A guess from the words alone, which costs no call. When in doubt a turn is ordinary, and keeps its model. */
export function judgeComplexity({ text, tokens, enclosures }: Asked): Complexity {
  const hard = (because: string) => ({ level: "hard", because }) as const;
  const ordinary = (because: string) => ({ level: "ordinary", because }) as const;
  if (CODE.test(text)) return hard("it holds code");
  if (tokens > HARD_TOKENS) return hard("it is long");
  if (WORK.test(text)) return hard("it asks for a piece of work");
  if ((text.match(/[?？]+/g)?.length ?? 0) >= HARD_QUESTIONS) return hard("it asks several questions");
  if (enclosures > 0) return ordinary("it comes with a file or a link");
  if (SUMS.test(text)) return ordinary("it holds a sum");
  if (REASONS.test(text)) return ordinary("it asks for more than small talk");
  if (tokens > SIMPLE_TOKENS) return ordinary("it is more than a line");
  return { level: "simple", because: "it is a short line of small talk" };
}
