import { spawn } from "node:child_process";

// Its input closes when Troupe dies, however that happens. The group's number is all that it is given.
const WATCHDOG = 'read _; kill -s KILL -- "-$1"';

/** Starts a program, without a shell, as a process group that ends as one: on `kill`, with its leader, or with Troupe. */
export function spawnGroup(
  command: string,
  args: string[],
  options: { cwd: string; env: Record<string, string> },
) {
  const hasGroups = process.platform !== "win32";
  // Next declares NODE_ENV to be in every environment.
  const env = options.env as NodeJS.ProcessEnv;
  const child = spawn(command, args, { cwd: options.cwd, env, detached: hasGroups, stdio: "pipe" });
  const { pid } = child;
  const watchdog =
    hasGroups && pid
      ? spawn("/bin/sh", ["-c", WATCHDOG, "troupe-watchdog", String(pid)], {
          env: {} as NodeJS.ProcessEnv,
          detached: true,
          stdio: ["pipe", "ignore", "ignore"],
        })
      : undefined;

  let killed = false;
  function kill() {
    // Once the group is gone, its number may be given to another.
    if (killed || !pid) return;
    killed = true;
    try {
      process.kill(hasGroups ? -pid : pid, "SIGKILL");
    } catch {
      // It had ended already.
    }
    watchdog?.kill("SIGKILL");
  }

  watchdog?.on("error", kill);
  child.on("exit", kill);
  // A program need not read its input.
  child.stdin.on("error", () => {});
  return { child, kill };
}
