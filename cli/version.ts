import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./launcher/project.js";

export const VERSION: string = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version;
