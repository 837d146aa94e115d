import { startFakeDiscord } from "../../fakes/discord/index.ts";
import { type FakeModelOptions, startFakeModel } from "../../fakes/models/index.ts";
import { smallTalk } from "./small-talk.ts";

export type Stage = Awaited<ReturnType<typeof setStage>>;

/** The world outside whatever is measured: Discord with one server and six people, and a model that answers at once. */
export async function setStage(stack: AsyncDisposableStack, modelOptions?: Partial<FakeModelOptions>) {
  const model = stack.use(await startFakeModel({ format: "openai", ...modelOptions }));
  const discord = stack.adopt(await startFakeDiscord(), (fake) => fake.close());
  const tavern = discord.addServer("Tavern");
  const talk = smallTalk(1);
  model.defaultReply = talk.reply;
  const people = ["Ada", "Bo", "Chiamaka", "dev_null", "Emi", "Farid"].map((name) => discord.addPerson(name));
  const somebody = () => people[Math.floor(talk.random() * people.length)];

  return {
    model,
    discord,
    tavern,
    general: tavern.addChannel("general"),
    talk,
    somebody,
    env: { ...discord.env, TROUPE_MODEL_URL: model.url, TROUPE_MODEL: model.modelId },
  };
}
