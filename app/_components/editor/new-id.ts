/** Not `randomUUID`, which a browser offers only over HTTPS and on localhost. */
export const newId = () =>
  crypto.getRandomValues(new Uint32Array(4)).reduce((id, part) => id + part.toString(36), "");
