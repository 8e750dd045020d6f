/** An Audience or a Poll as a cell's result, and the board on a student's phone. */
import { useLayoutEffect, useState } from "preact/hooks";
import { askWhileLive, type Sender } from "../connection/askWhileLive";
import { recoverFromLateStart } from "../connection/lateStart";
import type { PhoneModel } from "../connection/phoneModel";
import type { AskRoom, AudienceCardState } from "../connection/protocol";
import { AudienceCard } from "../ui/room/AudienceCard";
import { PhoneBallot } from "../ui/room/PhoneBallot";
import { mount } from "./mount";

interface Model extends Sender<AudienceCardState> {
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
    function hear(heard: AudienceCardState): void {
      setState(heard);
      setError((old) => heard.error ?? old);
    }
    function refresh(): void {
      setState(null);
      press("link");
    }
    return askWhileLive(model, refresh, hear);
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
