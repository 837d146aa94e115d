import {
  Brain,
  FileCheck,
  FileDiff,
  FileText,
  Folder,
  GitCommitHorizontal,
  Globe,
  type LucideIcon,
} from "lucide-react";
import type { ReferenceKind } from "@/server/tools/references/parse-references.ts";

export const KIND_LOOKS: Record<ReferenceKind, { icon: LucideIcon; label: string; help: string }> = {
  file: { icon: FileText, label: "File", help: "A file in a workspace" },
  folder: { icon: Folder, label: "Folder", help: "A folder and its first files" },
  url: { icon: Globe, label: "Page", help: "A web page or PDF" },
  memory: { icon: Brain, label: "Memory", help: "What is remembered about some words" },
  git: { icon: GitCommitHorizontal, label: "Recent commits", help: "Recent commits" },
  diff: { icon: FileDiff, label: "Unstaged changes", help: "Changes that are not staged" },
  staged: { icon: FileCheck, label: "Staged changes", help: "Changes that are staged" },
};
