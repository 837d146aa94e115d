// The baseline: discord.js straight into the AI SDK, with no storage. Its history is discord.js's own cache.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type ModelMessage, streamText } from "ai";
import { Client, GatewayIntentBits, type Message } from "discord.js";

const { DISCORD_TOKEN, DISCORD_API_URL, TROUPE_MODEL_URL = "", TROUPE_MODEL = "" } = process.env;
const HISTORY = 80;

const model = createOpenAICompatible({ name: "relay", baseURL: TROUPE_MODEL_URL })(TROUPE_MODEL);
const reply = (messages: ModelMessage[]) =>
  streamText({ model, instructions: "You are a friendly bard.", messages });

const client = new Client({
  intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages, GatewayIntentBits.MessageContent],
  rest: { api: DISCORD_API_URL },
});
const asTurn = ({ author, content }: Message): ModelMessage =>
  author.id === client.user?.id
    ? { role: "assistant", content }
    : { role: "user", content: `${author.username}: ${content}` };

client.on("messageCreate", async (message) => {
  if (message.author.bot || !client.user || !message.mentions.has(client.user)) return;
  const history: Message[] = [...message.channel.messages.cache.values()].slice(-HISTORY);
  await message.reply(await reply(history.map(asTurn)).text);
});
await client.login(DISCORD_TOKEN);

// For a browser: a blank page, and the same reply as plain text.
const server = createServer((request, response) => {
  if (request.method === "GET") response.writeHead(200, { "content-type": "text/html" }).end("<p></p>");
  else reply([{ role: "user", content: "Go on." }]).pipeTextStreamToResponse(response);
}).listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
