import type { Card } from "../../connection/protocol";
import { Face } from "../cards/Face";
import { type CardProps, Hand } from "../cards/Hand";
import { inHandRows } from "../cards/order";
import { spokenPoints } from "../cards/worth";
import { Icon } from "../common/Icon";
import { isYou, nameOf, PASS_PLACES } from "../common/seats";
import { classes } from "../common/words";
import type { Point } from "../layout/geometry";
import { handPoses, type Pose, passPose, seatPose, trickPose, visibleShare } from "../layout/poses";
import { useBoard } from "./context";
import { CardBadge, type Entrance, type PlaceCard, Sprite } from "./Sprite";
import { useDrag } from "./useDrag";

const LIFT = { legal: 13, hinted: 6 };

interface Props {
  place: PlaceCard;
  dealt: (index: number) => Entrance;
  /** Says where a card was let go, so that it glides on from there. */
  onDrop: (card: Card, pose: Pose) => void;
}

/** The cards at the bottom of the table. */
export function OwnHand({ place, dealt, onDrop }: Props) {
  const { position, scene, geometry, choice, badges, verdicts, ringed } = useBoard();
  const { yourTurn, isPassing } = scene;
  const held = scene.seats[position.seat]?.hand ?? [];
  const rows = inHandRows(held, geometry.handRows, position.hand_order);
  const cards = rows.flat();
  const poses = handPoses(
    geometry,
    rows.map((row) => row.length),
  );
  const legal = yourTurn ? position.legal : [];
  const hinted = (yourTurn && position.hint?.cards) || [];
  const received = scene.deal === position.deal ? position.received : [];
  const giver = seatPose(geometry, (4 - PASS_PLACES[scene.deal.direction]) % 4);
  const handlers = useDrag();

  function button(card: Card, index: number, props: CardProps) {
    const slot = choice.slots.indexOf(card);
    const isLegal = legal.includes(card);
    const isHinted = hinted.includes(card);
    const isReceived = received.includes(card);
    const verdict = verdicts?.[card];
    const isOffered = isLegal && choice.isOpen;
    const isRaised = verdict || (isOffered && !isPassing);
    const lift = (isRaised ? LIFT.legal : 0) + (isHinted ? LIFT.hinted : 0);
    const home = poses[index] as Pose;
    const middle = isPassing ? passPose(geometry, slot) : trickPose(geometry, 0, card);
    const pose = slot < 0 ? { ...home, y: home.y - lift * geometry.unit } : middle;
    const isCovered = slot < 0 && !rows.some((row) => row.at(-1) === card);
    const next = isCovered ? poses[index + 1] : undefined;
    const notes = [
      spokenPoints(position.game, card),
      isHinted && "hinted",
      isReceived && "received",
      badges?.[card]?.description,
    ];

    function onChoose(moved: Point): void {
      onDrop(card, { ...pose, x: pose.x + moved.x, y: pose.y + moved.y });
      choice.tap(card);
    }

    return (
      <Sprite
        key={card}
        as="button"
        class={classes(
          isOffered && "legal",
          !isLegal && yourTurn && "dimmed",
          verdict && `verdict-${verdict}`,
          (isHinted || card === ringed) && "hinted",
          isReceived && "received",
          choice.refusal?.card === card && "refused",
        )}
        {...props}
        aria-description={notes.filter(Boolean).join(", ") || undefined}
        aria-disabled={!isOffered}
        aria-pressed={isPassing && yourTurn ? slot >= 0 : undefined}
        {...handlers({
          canDrag: choice.canDrag,
          way: slot < 0 ? -1 : 1,
          width: home.width,
          onChoose,
        })}
        {...place(card, pose, isReceived ? { from: giver } : dealt(index))}
      >
        <Face card={card} game={position.game} />
        <CardBadge card={card} room={visibleShare(pose, next)} />
        {(isHinted || isReceived) && (
          <span class="card-tag">
            <Icon name={isHinted ? "hint" : "fresh"} />
          </span>
        )}
      </Sprite>
    );
  }

  if (cards.length === 0) return null;
  const owner = isYou(position) ? "Your" : `${nameOf(position, position.seat)}’s`;
  return (
    <Hand
      label={`${owner} hand`}
      cards={cards}
      offered={hinted.length > 0 ? hinted : cards.filter((card) => legal.includes(card))}
      moment={`${yourTurn} ${position.revision} ${hinted}`}
      isPlayable={isYou(position)}
    >
      {button}
    </Hand>
  );
}
