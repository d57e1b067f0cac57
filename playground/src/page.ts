// What the views share.

/** One tab of the page. */
export interface View {
  /** Called once a frame while the view is shown. */
  frame(seconds: number): void;
  /** Follows the part of the address after the view's name. */
  open(name: string | undefined): void;
}

export function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}`);
  return element;
}

export function setText(id: string, text: string): void {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** Goes to an address of this page, so that Back returns. `state` outlasts a reload. */
export function navigate(address: string, state: unknown = null): void {
  if (address !== location.hash || state !== null) history.pushState(state, "", address);
  window.dispatchEvent(new PopStateEvent("popstate"));
}

export function showError(cause: unknown, source?: string): void {
  const message = cause instanceof Error ? cause.message : String(cause);
  setText("error-text", source ? `${source}: ${message}` : message);
  find("error", HTMLElement).hidden = false;
}

export function hideError(): void {
  find("error", HTMLElement).hidden = true;
}
