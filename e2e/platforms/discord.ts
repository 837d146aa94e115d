import type { FakeDiscord, FakeServer } from "../fakes/discord/index.ts";
import type { Driver, Room } from "./driver.ts";

export function driveDiscord(discord: FakeDiscord, server: FakeServer): Driver {
  const ada = discord.addPerson("Ada");
  const said = (message) => ({ deliverAgain: () => message.deliver(), edit: (text) => message.edit(text) });

  function room(name: string): Room {
    const channel = server.addChannel(name);
    return {
      say: (text) => said(ada.say(channel, text)),
      mention: (text) => said(ada.mention(channel, text)),
      replyTo: (post, text) => said(ada.reply(post, text)),
      posts: () => channel.posts,
      echo: (post) => post.deliver(),
    };
  }
  return {
    rooms: [room("hall"), room("yard")],
    faults: discord,
    turnedAway: () => discord.requests.filter(({ status }) => status === 429).length,
  };
}
