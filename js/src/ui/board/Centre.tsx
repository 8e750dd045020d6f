import { Button } from "../common/Button";
import { Icon } from "../common/Icon";
import { sideOf } from "../common/seats";
import { classes } from "../common/words";
import { CARD_RATIO } from "../layout/geometry";
import { type Pose, passPose, poseStyle, trickPose } from "../layout/poses";
import { useBoard } from "./context";

/** How far the chip reaches from the centre. It makes way for any card that comes nearer. */
const CHIP_REACH = 10;

/** The room that its words need between the side cards, in units. */
const CHIP_WIDTH = 126;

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
  const isCrowded =
    scene.claimed > 0 || own.y - (own.width * CARD_RATIO) / 2 < y + CHIP_REACH * geometry.unit;
  const gap = 2 * (x - trickPose(geometry, 1).x) - own.width;
  const mover = scene.seats.find(({ toAct }) => toAct);
  return (
    <div class="layer">
      {mover && <Slot key={mover.seat} pose={trickPose(geometry, sideOf(position, mover.seat))} />}
      {scene.heartsBroken && (
        <div
          class={classes("chip", gap < CHIP_WIDTH * Math.max(geometry.unit, 0.85) && "wordless")}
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
  const hinted = geometry.isTiny ? "Pass hinted" : "Pass the hinted cards";
  const { y, width } = passPose(geometry, 1);
  return (
    <div class="pass" style={{ top: `${y + (width * CARD_RATIO) / 2}px` }}>
      <Button
        kind="primary"
        icon={direction}
        label={choice.passesHint ? hinted : `Pass ${direction}`}
        shortcut="P"
        enabled={choice.passesHint || !choice.slots.includes(null)}
        onPress={choice.pass}
      />
    </div>
  );
}
