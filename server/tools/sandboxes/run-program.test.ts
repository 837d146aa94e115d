import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { square } from "../../../e2e/support/expression-gallery.ts";
import { runningWith } from "../../../e2e/support/processes.ts";
import type { Tier } from "./command-schema.ts";
import type { Confinement } from "./confine.ts";
import { MAX_OUTPUT_BYTES, runProgram } from "./run-program.ts";
import { tierProblem } from "./tier-problem.ts";

const never = new AbortController().signal;
const onLinux = describe.runIf(process.platform === "linux");
const limitsOf = (tier: Tier) => ({ tier, seconds: 60, memoryMb: 32, dataDir: "" });
const bash = (tier: Tier, script: string, limits: Partial<Confinement> = {}, signal = never) =>
  runProgram({ path: "/bin/bash", args: ["--norc", "-c", script] }, { ...limitsOf(tier), ...limits }, signal);

/** A script whose two children wait for ever, and a count of them. */
function sleepers() {
  const word = randomUUID();
  const [head, tail] = [word.slice(0, 8), word.slice(8)];
  const sleeper = `(exec -a "${head}""${tail}" bash --norc -c 'kill -STOP $$; :') &`;
  return { script: `${sleeper} ${sleeper}`, count: () => runningWith(word) };
}

onLinux.each(["B", "C"] as const)("tier %s", (tier) => {
  test("passes arguments as they are, with no shell and no environment", async () => {
    const run = (path: string, args: string[], stdin?: string) =>
      runProgram({ path, args, stdin }, limitsOf(tier), never);
    expect(await run("/bin/echo", ["$HOME", "; id", "*"])).toMatchObject({
      output: "$HOME ; id *\n",
      status: 0,
    });
    expect((await run("/usr/bin/env", [])).output).toBe(tier === "B" ? "" : "PWD=/scratch\n");
    expect(await run("/bin/cat", ["-", "missing"], "fed\n")).toMatchObject({
      output: expect.stringMatching(/fed/),
      status: 1,
    });
  });

  test("stops loops, floods and hogs", async () => {
    const outcomes = await Promise.all([
      bash(tier, "while :; do :; done", { seconds: 1 }),
      bash(tier, "sleep 600", { seconds: 1 }),
      bash(tier, "yes"),
      bash(tier, "for i in 1 2 3 4 5 6; do head -c 8000000 /dev/zero | sort | sleep 600 & done; wait", {
        memoryMb: 40,
      }),
      bash(tier, "for i in {1..70}; do sleep 600 & done; wait", { memoryMb: 512 }),
      bash(tier, "for i in 1 2 3 4 5; do truncate -s 30M $i; done; sleep 600"),
    ]);
    expect(outcomes.map(({ stoppedBy }) => stoppedBy)).toEqual([
      "time",
      "time",
      "output",
      "memory",
      "processes",
      "files",
    ]);
    expect(outcomes[2].output).toHaveLength(MAX_OUTPUT_BYTES);
    expect((await bash(tier, "dd if=/dev/zero of=/dev/null bs=1G count=1")).output).toContain(
      "memory exhausted",
    );
  });

  test("leaves no process behind, when it ends, is aborted, or Troupe is killed", async () => {
    const { script, count } = sleepers();
    expect(await bash(tier, `${script} echo done`)).toMatchObject({ output: "done\n", status: 0 });
    await expect.poll(count).toBe(0);

    const stop = new AbortController();
    const running = bash(tier, `${script} sleep 600`, {}, stop.signal);
    await expect.poll(count).toBe(2);
    stop.abort(new Error("Stopped"));
    await expect(running).rejects.toThrow("Stopped");
    await expect.poll(count).toBe(0);

    const folder = await temporaryFolder();
    const call = [{ path: "/bin/bash", args: ["--norc", "-c", `${script} sleep 600`] }, limitsOf(tier)];
    const program = `import { runProgram } from "${new URL("run-program.ts", import.meta.url)}";
      await runProgram(...${JSON.stringify(call)}, new AbortController().signal);`;
    const troupe = spawn(process.execPath, ["--input-type=module", "-e", program], {
      env: { ...process.env, TMPDIR: folder },
    });
    onTestFinished(() => void troupe.kill("SIGKILL"));
    await expect.poll(count).toBe(2);
    troupe.kill("SIGKILL");
    await expect.poll(count).toBe(0);
  });
});

async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), "troupe-test-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

onLinux("tier C alone", () => {
  test("has no network, no sight of Troupe's files, and one writable folder", async () => {
    const dataDir = await temporaryFolder();
    const picture = await square().png().toBuffer();
    await writeFile(join(dataDir, "private.png"), picture);
    const server = createServer((socket) => socket.end("reached"));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());

    const script = `exec 2>/dev/null; cat </dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}; echo
      test -e ${dataDir}/private.png && echo data; test -e ${import.meta.filename} && echo code
      echo kept > note; cat note`;
    expect((await bash("B", script, { dataDir })).output).toBe("reached\ndata\ncode\nkept\n");
    expect((await bash("C", script, { dataDir })).output).toBe("\nkept\n");
    const writable =
      "for folder in / /usr /etc /dev /dev/shm /scratch; do test -w $folder && echo $folder; done";
    expect((await bash("C", writable)).output).toBe("/scratch\n");
    // As in a container, where Troupe lies among the system's files.
    expect((await bash("C", "ls -A /usr/share", { dataDir: "/usr/share" })).output).toBe("");

    const draws = `echo ${picture.toString("base64")} | base64 -d > drawn.png; echo text > false.png
      ln -s ${dataDir}/private.png link.png; mkfifo pipe.png`;
    expect((await bash("C", draws)).images).toEqual([picture]);
    expect(existsSync((await bash("B", "printf %s $PWD")).output)).toBe(false);
  });

  test("refuses without bubblewrap, or where it is not permitted, and does not fall back", async () => {
    const folder = await temporaryFolder();
    const stub = (name: string, script: string) =>
      writeFile(join(folder, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
    await stub("prlimit", 'exec /usr/bin/prlimit "$@"');
    vi.stubEnv("PATH", folder);
    expect(await tierProblem("B", "", never)).toBeNull();
    await expect(bash("C", `echo > ${folder}/ran`)).rejects.toThrow("needs Linux with bubblewrap");
    await stub("bwrap", "echo No permission to create a namespace; exit 1");
    expect(await tierProblem("C", "", never)).toContain("No permission");
    expect(existsSync(join(folder, "ran"))).toBe(false);
  });
});
