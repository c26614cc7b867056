/** In seconds, as archives and stored records have their dates. */
export function unixNow(): number {
  return Math.floor(Date.now() / 1000);
}
