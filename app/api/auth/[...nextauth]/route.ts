import { handlers } from "@/app/_api/auth.ts";

export const { GET, POST } = handlers;
