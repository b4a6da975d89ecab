export class Observable<News = void> {
  readonly #listeners = new Set<(news: News) => void>();

  /** Calls `listener` after each change, and gives the function that unsubscribes. It needs no `this`. */
  readonly subscribe = (listener: (news: News) => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  protected tell(news: News): void {
    for (const listener of this.#listeners) {
      try {
        listener(news);
      } catch (error) {
        // As with a DOM event, the fault is reported as uncaught, and stops neither other listeners nor the work here.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
