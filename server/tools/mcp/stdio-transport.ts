import { once } from "node:events";
import { homedir } from "node:os";
import { type MCPTransport, validateJSONRPCMessage } from "@ai-sdk/mcp";
import { TroupeError } from "../../errors.ts";
import { spawnGroup } from "../spawn-group.ts";
import { cancelOnAbort } from "./cancellation.ts";

const MAX_LINE = 16 * 2 ** 20;
/** What a program needs to start. Troupe's own variables hold its keys. */
const INHERITED = ["PATH", "HOME", "LANG", "TMPDIR", "SYSTEMROOT", "USERPROFILE", "APPDATA", "TEMP"];

/** The SDK's own would end only the first process, and leave running what `npx` or `uvx` started. */
export function stdioTransport(
  { command, args }: { command: string; args: string[] },
  variables: Record<string, string>,
  onComplaint: (text: string) => void,
) {
  let group: ReturnType<typeof spawnGroup> | undefined;
  let unfinished = "";

  function read(chunk: string) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (unfinished.length > MAX_LINE) group?.kill();
    for (const line of lines) {
      try {
        transport.onmessage?.(validateJSONRPCMessage(JSON.parse(line)));
      } catch {
        // Some servers print their log among their answers.
      }
    }
  }

  const transport: MCPTransport = {
    supportsProtocolVersionDiscovery: true,
    async start() {
      const inherited = INHERITED.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
      // Not Troupe's folder, where many programs would read its .env.
      group = spawnGroup(command, args, {
        cwd: homedir(),
        env: { ...Object.fromEntries(inherited), ...variables },
      });
      const { child } = group;
      child.stdout.setEncoding("utf8").on("data", read);
      child.stderr.setEncoding("utf8").on("data", onComplaint);
      child.on("close", () => transport.onclose?.());
      await once(child, "spawn").catch((cause) => {
        const problem =
          "Its program could not be started. Check that it is installed, or give its full path.";
        throw new TroupeError("unavailable", problem, { cause });
      });
    },
    async send(message, options) {
      cancelOnAbort(message, options?.signal, (notice) => transport.send(notice));
      group?.child.stdin.write(`${JSON.stringify(message)}\n`);
    },
    async close() {
      group?.kill();
      group?.child.stdout.destroy();
      group?.child.stderr.destroy();
    },
  };
  return transport;
}
