export interface Sender<Message> {
  on(event: string, listener: (message: Message) => void): void;
  off(event: string, listener: (message: Message) => void): void;
}

/**
 * For a card that is told its link by message. Calls `ask` now, and again when the kernel restarts,
 * since the link is then dead. Returns a cleanup function.
 */
export function askWhileLive<Message>(
  model: Sender<Message>,
  ask: () => void,
  hear: (message: Message) => void,
): () => void {
  model.on("msg:custom", hear);
  model.on("comm_live_update", ask);
  ask();
  return () => {
    model.off("msg:custom", hear);
    model.off("comm_live_update", ask);
  };
}
