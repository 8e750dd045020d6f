/** An Audience or a Poll as a cell's result, and the board on a student's phone. */
import { useLayoutEffect, useState } from "preact/hooks";
import { recoverFromLateStart } from "../connection/lateStart";
import type { ModelEvents } from "../connection/modelEvents";
import type { PhoneModel } from "../connection/phoneModel";
import type { AskRoom, AudienceCardState } from "../connection/protocol";
import { AudienceCard } from "../ui/room/AudienceCard";
import { PhoneBallot } from "../ui/room/PhoneBallot";
import { mount } from "./mount";

interface Model extends Pick<ModelEvents, "on" | "off"> {
  send(message: AskRoom): void;
}

function Card({ model, host }: { model: Model; host: HTMLElement }) {
  const [state, setState] = useState<AudienceCardState | null>(null);
  const [error, setError] = useState<string | null>(null);
  function press(act: string, value?: string): void {
    setError(null);
    try {
      model.send({ type: "room", act, value, poll: state?.screen.poll?.number });
    } catch {
      setState(null); // The kernel has gone.
    }
  }
  useLayoutEffect(() => {
    function hear(message?: unknown): void {
      const heard = message as AudienceCardState;
      setState(heard);
      setError((old) => heard.error ?? old);
    }
    function refresh(): void {
      setState(null);
      press("link");
    }
    model.on("msg:custom", hear);
    // Jupyter's event for a restart, after which the link is dead.
    model.on("comm_live_update", refresh);
    refresh();
    return () => {
      model.off("msg:custom", hear);
      model.off("comm_live_update", refresh);
    };
  }, []);
  if (!state) return <p class="note">The audience shows here while its kernel is running.</p>;
  return <AudienceCard state={{ ...state, error }} press={press} host={host} />;
}

function Ballot({ model }: { model: PhoneModel }) {
  const [state, setState] = useState(model.state);
  useLayoutEffect(() => {
    const listener = () => setState(model.state);
    model.on("change", listener);
    return () => model.off("change", listener);
  }, []);
  return state && <PhoneBallot state={state} onVote={(cards) => model.vote(cards)} />;
}

export const showBallot = (model: PhoneModel, el: HTMLElement) =>
  mount(el, "hearts-ballot", () => <Ballot model={model} />);

export default {
  initialize: recoverFromLateStart,
  render: ({ model, el }: { model: Model; el: HTMLElement }) =>
    mount(el, "hearts-audience", (host) => <Card model={model} host={host} />),
};
