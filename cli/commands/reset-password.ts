import { randomBytes } from "node:crypto";
import { text } from "node:stream/consumers";
import { TroupeError } from "../../server/errors.ts";
import { loadConfig } from "../environment/load-config.ts";
import { type OutputOptions, print } from "../output.ts";
import { withApi } from "../with-api.ts";

interface Options extends OutputOptions {
  passwordStdin?: boolean;
}

export async function resetPassword(account: string | undefined, options: Options): Promise<void> {
  const config = loadConfig();
  const password = options.passwordStdin ? await readPassword() : randomBytes(15).toString("base64url");
  const { username } = await withApi(config, (api) =>
    api.accounts.resetPassword.mutate({ username: account, password }),
  );

  if (options.passwordStdin) print(options, { username }, `The password of ${username} is changed.`);
  else print(options, { username, password }, `The new password of ${username} is: ${password}`);
}

async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) console.error("Type the new password, then Enter and Ctrl-D.");
  const password = (await text(process.stdin)).replace(/[\r\n]+$/, "");
  if (!password || /[\r\n]/.test(password)) {
    throw new TroupeError("invalid", "Standard input must hold the new password, on one line.");
  }
  return password;
}
