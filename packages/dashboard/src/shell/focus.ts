/** When the control that has the focus is removed or disabled, the page's heading takes it, and gives it back if it can. */
export function keepFocus(root: HTMLElement): void {
  let last: HTMLElement | null = null;
  const isUsable = (element: Element): boolean =>
    element.isConnected && !element.matches(':disabled');

  addEventListener('focusin', ({ target }) => {
    if (target instanceof HTMLElement && target.tagName !== 'H1') last = target;
  });

  let awaited: HTMLElement | null = null;
  const observer = new MutationObserver(() => {
    const active = document.activeElement;
    const heading = root.querySelector('h1');
    if (awaited && active === heading && isUsable(awaited)) awaited.focus({ preventScroll: true });
    if (active !== heading) awaited = null;
    const isLost = last && !isUsable(last) && (active === document.body || active === last);
    if (!isLost || document.querySelector('[role=dialog]')) return;
    awaited = last;
    heading?.focus({ preventScroll: true });
  });
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['disabled'],
  });
}
