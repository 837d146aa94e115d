import { Advanced } from "../advanced.tsx";

const MACROS = [
  ["{{char}}", "The persona’s name."],
  ["{{user}}", "The person it talks to. In a group, whoever is speaking."],
  [
    "{{random::a::b}}",
    "One of the choices, picked anew for each reply. It keeps the prompt from being cached.",
  ],
];

export function MacroHelp() {
  return (
    <Advanced label="Macros you can use">
      <dl className="grid gap-x-4 gap-y-1.5 rounded-lg bg-muted p-3 text-[0.8125rem] sm:grid-cols-[auto_1fr]">
        {MACROS.map(([macro, meaning]) => (
          <div key={macro} className="contents">
            <dt className="font-mono text-code">{macro}</dt>
            <dd className="text-muted-foreground">{meaning}</dd>
          </div>
        ))}
      </dl>
    </Advanced>
  );
}
