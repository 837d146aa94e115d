export interface ExampleTurn {
  /** Text that no one speaks is kept as `system`. */
  role: "system" | "user" | "assistant";
  text: string;
}

export function exampleBlocks(text: string): string[] {
  return text
    .split(/<START>/i)
    .map((block) => block.trim())
    .filter(Boolean);
}

/** A line that begins with one of the names and a colon starts a turn, and any other continues it. */
export function exampleTurns(block: string, user: string, characters: readonly string[]): ExampleTurn[] {
  const speakers = [
    ...characters.map((name) => ({ name, role: "assistant" as const })),
    { name: user, role: "user" as const },
  ];
  let turn: ExampleTurn = { role: "system", text: "" };
  const turns = [turn];
  for (const line of block.split(/\r?\n/)) {
    const start = line.trimStart();
    const speaker = speakers.find(
      ({ name }) => start.startsWith(name) && /[:：]/.test(start.charAt(name.length)),
    );
    if (speaker) {
      turn = { role: speaker.role, text: start.slice(speaker.name.length + 1) };
      turns.push(turn);
    } else turn.text += `\n${line}`;
  }
  return turns.map(({ role, text }) => ({ role, text: text.trim() })).filter(({ text }) => text !== "");
}
