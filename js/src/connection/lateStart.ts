/**
 * anywidget gives a module two seconds to load, which a busy page can overrun. It then draws the
 * widget as usual, but drops every message from Python, for good.
 */

/** The part of anywidget's model that leads to Jupyter's own. */
export interface AnywidgetModel {
  widget_manager?: object;
  set(changes: object): JupyterModel | undefined;
}

interface JupyterModel {
  comm?: { on_msg(listener: (message: object) => void): void; send(data: object): void };
  _handle_comm_msg?(message: object): Promise<void>;
}

const BLANK = { content: { data: {} } };

/** Jupyter's own model, in the hosts that have one. An empty change does nothing but return it. */
export function jupyterModel(wrapper: AnywidgetModel): JupyterModel | undefined {
  return "has_model" in (wrapper.widget_manager ?? {}) ? wrapper.set({}) : undefined;
}

/** An `initialize` hook. A widget that started in time, or in another kind of host, is left alone. */
export function recoverFromLateStart({ model: wrapper }: { model: AnywidgetModel }): void {
  const model = jupyterModel(wrapper);
  // Not awaited: anywidget holds messages back until this hook has returned.
  model?._handle_comm_msg?.(BLANK).catch(() => {
    const ungated: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model.comm?.on_msg((message) => ungated._handle_comm_msg?.call(model, message));
    model.comm?.send({ method: "request_state" });
  });
}
