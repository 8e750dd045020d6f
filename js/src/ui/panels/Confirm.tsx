import { Button } from "../common/Button";
import { isPerson, SEATS } from "../common/seats";
import { formatNumber } from "../common/words";
import { useTable } from "../workspace/context";
import { Dialog } from "../workspace/Dialog";

interface Props {
  title: string;
  text: string;
  verb: string;
  otherwise?: string;
  onConfirm: () => void;
}

function Confirm(props: Props) {
  const { close } = useTable();
  function confirm(): void {
    props.onConfirm();
    close();
  }
  return (
    <Dialog
      size="small"
      title={props.title}
      subtitle={props.text}
      actions={
        <>
          <Button label={props.otherwise ?? "Keep playing"} first onPress={close} />
          <Button kind="danger" label={props.verb} onPress={confirm} />
        </>
      }
    />
  );
}

/** Asks whether to go ahead with an action that Python has warned about. */
export function ConfirmWarning() {
  const { link } = useTable().playback;
  return (
    <Confirm
      title="Are you sure?"
      text={link.warning?.text ?? ""}
      verb="Go ahead"
      otherwise="Cancel"
      onConfirm={() => link.answerWarning(true)}
    />
  );
}

export function ConfirmResign() {
  const { snapshot, playback } = useTable();
  const isShared = SEATS.filter((seat) => isPerson(snapshot, seat)).length > 1;
  const text = snapshot.study
    ? "Only this study ends. The match as played is untouched."
    : `It ends now${isShared ? " for everyone at the table," : ""} and counts as your loss, whatever the scores.`;
  const instead =
    snapshot.role === "guest" ? " To go and let the others play on, choose Leave." : "";
  return (
    <Confirm
      title={`Resign this ${snapshot.study ? "study" : "match"}?`}
      text={text + instead}
      verb="Resign"
      onConfirm={() => playback.link.send({ type: "resign" })}
    />
  );
}

export function ConfirmLeave() {
  const { link } = useTable().playback;
  return (
    <Confirm
      title="Leave the table?"
      text="The match goes on, with a computer or another guest in your seat. Your link stops working."
      verb="Leave"
      onConfirm={() => link.send({ type: "leave" })}
    />
  );
}

export function ConfirmNewMatch() {
  const { snapshot, playback } = useTable();
  const hasGuests = snapshot.seats.some(({ player }) => player === "guest");
  const others = hasGuests ? " It ends for your guests too, who will be told." : "";
  const fate = snapshot.study
    ? "This study ends, and its match is given up if that is unfinished"
    : "This one is given up";
  return (
    <Confirm
      title="Start a new match?"
      text={`${fate}, and the scores go back to zero.${others}`}
      verb="New match"
      onConfirm={() => playback.act({ type: "new_match", confirmed: true })}
    />
  );
}

export function Resume() {
  const { snapshot, playback, close } = useTable();
  const saved = snapshot.resumable;
  if (!saved) return null;
  function decline(): void {
    playback.link.send({ type: "decline" });
    close();
  }
  return (
    <Dialog
      size="small"
      title="Welcome back"
      subtitle={`You left a ${saved.is_study ? "study" : "match"} in deal ${saved.deal}${saved.trick ? `, at trick ${saved.trick}` : ""}.`}
      staysOpen
      actions={
        <>
          <Button label="New match" onPress={decline} />
          <Button
            kind="primary"
            label="Continue"
            first
            onPress={() => playback.act({ type: "continue" })}
          />
        </>
      }
    >
      <dl class="tiles tiles-four">
        {saved.names.map((name, seat) => (
          <div>
            <dt>
              <bdi>{name}</bdi>
            </dt>
            <dd>{formatNumber(saved.scores[seat] ?? 0)}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
