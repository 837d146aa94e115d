import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

// Records a release's backup: npx vitest run --config e2e/releases/record.config.ts
export default defineConfig({ ...base, test: { ...base.test, include: ["e2e/releases/record-backup.ts"] } });
