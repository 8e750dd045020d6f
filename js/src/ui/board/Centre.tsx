import { Button } from "../common/Button";
import { Icon } from "../common/Icon";
import { sideOf } from "../common/seats";
import { CARD_RATIO } from "../layout/geometry";
import { type Pose, passPose, poseStyle, trickPose } from "../layout/poses";
import { useBoard } from "./context";

/** How far the chip reaches from the centre. It makes way for a card that a prompt pushes up. */
const CHIP_REACH = 10;

const Slot = ({ pose }: { pose: Pose }) => <div class="card slot" style={poseStyle(pose)} />;

/** The marks on the felt under the cards: empty places and the "Hearts broken" chip. */
export function Centre() {
  const { position, scene, geometry, choice } = useBoard();
  if (scene.isPassing) {
    return (
      <div class="layer">
        {choice.slots.map((_, slot) => (
          <Slot pose={passPose(geometry, slot)} />
        ))}
      </div>
    );
  }
  const { x, y } = geometry.centre;
  const own = trickPose(geometry, 0);
  const isCrowded = own.y - (own.width * CARD_RATIO) / 2 < y + CHIP_REACH * geometry.unit;
  const mover = scene.seats.find(({ toAct }) => toAct);
  return (
    <div class="layer">
      {mover && <Slot key={mover.seat} pose={trickPose(geometry, sideOf(position, mover.seat))} />}
      {scene.heartsBroken && (
        <div
          class="chip"
          style={{ left: `${x}px`, top: `${y}px` }}
          hidden={isCrowded}
          title="Hearts broken"
        >
          <Icon name="broken" />
          <span>Hearts broken</span>
        </div>
      )}
    </div>
  );
}

export function PassButton() {
  const { scene, geometry, choice } = useBoard();
  const { direction } = scene.deal;
  if (!scene.isPassing || !choice.isOpen || direction === "hold") return null;
  const { y, width } = passPose(geometry, 1);
  return (
    <div class="pass" style={{ top: `${y + (width * CARD_RATIO) / 2}px` }}>
      <Button
        kind="primary"
        icon={direction}
        label={choice.passesHint ? "Pass the hinted cards" : `Pass ${direction}`}
        shortcut="P"
        enabled={choice.passesHint || !choice.slots.includes(null)}
        onPress={choice.pass}
      />
    </div>
  );
}
