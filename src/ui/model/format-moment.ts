/** In the user's own time zone. */
export function formatMoment(unixMs: number): string {
  return new Date(unixMs).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
