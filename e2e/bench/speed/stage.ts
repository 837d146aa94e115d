import { seededRandom } from "../../../server/context/seeded-random.ts";
import { type FakeChannel, startFakeDiscord } from "../../fakes/discord/index.ts";
import { type FakeModelOptions, startFakeModel } from "../../fakes/models/index.ts";
import { madeUpTalk } from "../large/made-up-talk.ts";

export type Stage = Awaited<ReturnType<typeof setStage>>;

/** The world outside whatever is measured: Discord with one server and six people, and a model that answers at once. */
export async function setStage(stack: AsyncDisposableStack, modelOptions?: Partial<FakeModelOptions>) {
  const model = stack.use(await startFakeModel({ format: "openai", ...modelOptions }));
  const discord = stack.adopt(await startFakeDiscord(), (fake) => fake.close());
  const tavern = discord.addServer("Tavern");
  const random = seededRandom(1);
  const words = (least: number, most: number) =>
    madeUpTalk(least + Math.floor(random() * (most - least + 1)), random);
  const talk = { line: () => words(4, 30), reply: () => words(15, 70) };
  model.defaultReply = talk.reply;
  const people = ["Ada", "Bo", "Chiamaka", "dev_null", "Emi", "Farid"].map((name) => discord.addPerson(name));
  const somebody = () => people[Math.floor(random() * people.length)];

  return {
    model,
    discord,
    tavern,
    general: tavern.addChannel("general"),
    talk,
    somebody,
    /** Mentions the bot, and resolves once it has posted. What the fakes have noted is dropped, or it would pile up. */
    async converse(channel: FakeChannel, person = somebody(), line = talk.line()) {
      const asked = person.mention(channel, line);
      await discord.until("a reply", () => channel.messages.at(-1) !== asked);
      for (const noted of [model.requests, discord.requests]) noted.splice(0, noted.length - 50);
    },
    env: {
      ...discord.env,
      TROUPE_MODEL_URL: model.url,
      TROUPE_MODEL: model.modelId,
      TROUPE_MODEL_CONTEXT: "128000",
    },
  };
}
