/** Other schemes belong to a proxy in front of Troupe. */
export const bearerKeyOf = ({ headers }: Request) =>
  headers.get("authorization")?.match(/^Bearer\s+(.+)$/i)?.[1];
