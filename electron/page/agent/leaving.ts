/** Goes to a blank page, once this call has been answered. */
export function leave(): void {
  setTimeout(() => location.replace('about:blank'));
}
