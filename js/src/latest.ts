/** Runs one task at a time. Of those that arrive meanwhile, only the last is run. */
export function latestOnly() {
  let waiting: (() => Promise<unknown>) | null = null;
  let isBusy = false;

  async function run(task: () => Promise<unknown>): Promise<void> {
    waiting = task;
    if (isBusy) return;
    isBusy = true;
    while (waiting) {
      const current = waiting;
      waiting = null;
      await current();
    }
    isBusy = false;
  }
  function forget(): void {
    waiting = null;
  }
  return { run, forget };
}
