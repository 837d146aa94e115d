import { config } from "zod/v4/core";

// Next runs this before any page's code. Zod would try `new Function`, which the content security policy forbids.
config({ jitless: true });
