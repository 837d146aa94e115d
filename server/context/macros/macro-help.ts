export interface MacroHelp {
  /** In lower case, the usual one first. */
  names: readonly string[];
  example: string;
  help: string;
  /** Lore resolves these alone. */
  identity?: true;
}

/** Every macro that a prompt may use. It is plain data, so a browser can import it. */
// biome-ignore format: one row a macro reads as a table
export const MACRO_HELP: readonly MacroHelp[] = [
  { names: ["char", "bot"], example: "{{char}}", help: "The persona's name, or its card's nickname.", identity: true },
  { names: ["user"], example: "{{user}}", help: "The name of the person being answered.", identity: true },
  { names: ["group", "charifnotgroup"], example: "{{group}}", help: "The characters in the conversation.", identity: true },
  { names: ["groupnotmuted"], example: "{{groupNotMuted}}", help: "The same as {{group}}, since no character is ever muted." },
  { names: ["notchar"], example: "{{notChar}}", help: "The person being answered and the other characters, without the persona." },
  { names: ["description"], example: "{{description}}", help: "The persona's prompt." },
  { names: ["personality"], example: "{{personality}}", help: "The card's personality." },
  { names: ["scenario"], example: "{{scenario}}", help: "The card's scenario." },
  { names: ["persona"], example: "{{persona}}", help: "The profile of the person being answered." },
  { names: ["mesexamples"], example: "{{mesExamples}}", help: "The card's examples, each under its heading." },
  { names: ["mesexamplesraw"], example: "{{mesExamplesRaw}}", help: "The card's examples as they were written." },
  { names: ["charprompt"], example: "{{charPrompt}}", help: "The card's own system prompt." },
  { names: ["charinstruction", "charjailbreak"], example: "{{charInstruction}}", help: "The card's post-history instructions." },
  { names: ["chardepthprompt"], example: "{{charDepthPrompt}}", help: "The persona's context note." },
  { names: ["charversion", "char_version"], example: "{{charVersion}}", help: "The card's version." },
  { names: ["creatornotes", "charcreatornotes"], example: "{{creatorNotes}}", help: "The notes of the card's creator." },
  { names: ["charfirstmessage"], example: "{{charFirstMessage}}", help: "The persona's main greeting." },
  { names: ["original"], example: "{{original}}", help: "In a card's override, the text that it replaces." },
  { names: ["outlet"], example: "{{outlet::name}}", help: "The active lore entries that name this outlet." },
  { names: ["random"], example: "{{random::a::b}}", help: "One of the options, chosen afresh for each reply." },
  { names: ["pick"], example: "{{pick::a::b}}", help: "One of the options, the same throughout a conversation." },
  { names: ["roll"], example: "{{roll::2d6+1}}", help: "The total of a throw of dice." },
  { names: ["if", "else"], example: "{{if .mood}}…{{else}}…{{/if}}", help: "The first part if the condition holds, otherwise the second." },
  { names: ["setvar"], example: "{{setvar::name::value}}", help: "Stores a value for this conversation." },
  { names: ["getvar"], example: "{{getvar::name}}", help: "A stored value, or nothing." },
  { names: ["addvar"], example: "{{addvar::name::value}}", help: "Adds to a stored number, list or text." },
  { names: ["incvar", "decvar"], example: "{{incvar::name}}", help: "Raises or lowers a stored number by 1, and gives the result." },
  { names: ["hasvar"], example: "{{hasvar::name}}", help: "Whether a value is stored: true or false." },
  { names: ["deletevar"], example: "{{deletevar::name}}", help: "Forgets a stored value." },
  { names: ["setglobalvar", "getglobalvar", "addglobalvar", "incglobalvar", "decglobalvar", "hasglobalvar", "deleteglobalvar"], example: "{{setglobalvar::name::value}}", help: "The same, for values that conversations share." },
  { names: ["//", "comment", "noop", "banned", "hidden_key"], example: "{{// a note}}", help: "Nothing. The model never sees it." },
  { names: ["trim"], example: "{{trim}}", help: "Removes the line breaks on both sides of it." },
  { names: ["newline"], example: "{{newline}}", help: "A line break, or as many as a number says." },
  { names: ["space"], example: "{{space}}", help: "A space, or as many as a number says." },
  { names: ["reverse"], example: "{{reverse::text}}", help: "The text backwards." },
  { names: ["time"], example: "{{time}}", help: "The time on the server, such as 3:05 PM. {{time::UTC+2}} gives it at an offset." },
  { names: ["date"], example: "{{date}}", help: "The date, such as June 1, 2025." },
  { names: ["weekday"], example: "{{weekday}}", help: "The day of the week." },
  { names: ["isotime"], example: "{{isotime}}", help: "The time as 15:05." },
  { names: ["isodate"], example: "{{isodate}}", help: "The date as 2025-06-01." },
  { names: ["datetimeformat"], example: "{{datetimeformat::DD.MM.YYYY}}", help: "The date and time in a format of your own." },
  { names: ["idleduration", "idle_duration"], example: "{{idleDuration}}", help: "How long it has been since a person last spoke before this." },
  { names: ["timediff"], example: "{{timeDiff::2025-06-01::2025-06-03}}", help: "The distance between two dates, in words." },
  { names: ["lastmessage", "lastchatmessage"], example: "{{lastMessage}}", help: "The newest message." },
  { names: ["lastusermessage"], example: "{{lastUserMessage}}", help: "The newest message of a person." },
  { names: ["lastcharmessage"], example: "{{lastCharMessage}}", help: "The persona's newest message." },
  { names: ["lastmessageid"], example: "{{lastMessageId}}", help: "The number of the newest message, counted from 0." },
  { names: ["input"], example: "{{input}}", help: "The message being answered, if a person wrote it." },
  { names: ["summary"], example: "{{summary}}", help: "The summary of the earlier conversation." },
  { names: ["model"], example: "{{model}}", help: "The model's id." },
  { names: ["maxprompt"], example: "{{maxPrompt}}", help: "How many tokens the prompt may take." },
  { names: ["maxcontext"], example: "{{maxContext}}", help: "The model's window, in tokens." },
  { names: ["maxresponse"], example: "{{maxResponse}}", help: "How many tokens the reply may take." },
  { names: ["lastgenerationtype"], example: "{{lastGenerationType}}", help: "Why this reply is written: normal, continue, impersonate, swipe, regenerate or quiet." },
  { names: ["sticker_tool"], example: "{{sticker_tool}}", help: "The name of the tool that sends a sticker." },
];
