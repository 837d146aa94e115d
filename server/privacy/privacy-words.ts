/** What members are told, alike on the page and by the command. */
export const PRIVACY_WORDS = {
  memory: "Personas keep facts about you, and recall your earlier messages when they fit.",
  memoryOff:
    "Nothing new is remembered about or from you, and nothing of yours is recalled. What was kept stays until you erase it.",
  history: "When a persona answers somebody in a channel, it reads your recent messages there too.",
  outOfHistory:
    "In channels, only your messages that call a persona are stored, and it reads them only when it answers you. No new message of yours is kept for recall.",
  erases:
    "your messages and the personas’ replies to them, your private chats, facts about you and their history, your files and feedback, and the notes, summaries and stored prompts that were made from them, on every server and in all of your linked accounts",
  outside:
    "Other people’s messages and the replies to them are outside it, even where they mention you. So are old backups, and whatever is on the chat platform itself or with the model’s provider.",
};
