/** Whether the reader has reloaded the page or come back to it, so that the browser will restore their place. */
export function returning(): boolean {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return arrival?.type === "reload" || arrival?.type === "back_forward";
}
