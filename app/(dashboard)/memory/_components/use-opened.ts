import { parseAsString, useQueryState } from "nuqs";

/** The memory that is shown in full, over whichever tab. Going back closes it. */
export const useOpened = () => useQueryState("open", parseAsString.withOptions({ history: "push" }));
