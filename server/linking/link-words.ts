/** How long a code lasts, and how long the two sides then have to agree. */
export const LINK_MINUTES = 10;

/** What people are told, alike on the page and by the command. */
export const LINK_WORDS = {
  gives:
    "Linked accounts are one person. Whoever holds either can have personas recall what the other said in private, use its roles and allowance, and export or erase the data of both.",
  caution: "Go on only if both are yours. If somebody else asked you to do this, it is a trick.",
  keepSecret: "Never give it to anybody, whoever they say they are.",
  unlinking:
    "Each side keeps what was said through it, and is no longer reminded of the other’s. Nothing is erased and no allowance is refilled, but your API keys are revoked.",
};
