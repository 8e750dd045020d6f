import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "../../connection/protocol";
import { cardName, QUEEN } from "../cards/card";
import { Face } from "../cards/Face";
import { nameOf, PASS_PLACES, sideOf } from "../common/seats";
import { classes, countOf } from "../common/words";
import {
  backPose,
  deckPose,
  faceUpPoses,
  handPose,
  type Pose,
  passPose,
  seatPose,
  trickPose,
  visibleShare,
} from "../layout/poses";
import { useBoard } from "./context";
import { OwnHand } from "./OwnHand";
import { CardBadge, type Entrance, type PlaceCard, Sprite } from "./Sprite";
import type { SeatScene } from "./scene";

const DEAL_GAP_MS = 28;

interface FaceUpOptions {
  entrance?: Entrance;
  look?: string;
  /** The pose of the card that overlaps this one. */
  next?: Pose;
  playedBy?: string | false;
}

/** Every card on the felt. */
export function Cards() {
  const { position, scene, geometry, badges, namesPlayers, ringed } = useBoard();
  const before = useRef(new Map<Card, Pose>());
  const now = new Map<Card, Pose>();
  useLayoutEffect(() => {
    before.current = now;
  });

  const place: PlaceCard = (card, pose, otherwise) => {
    now.set(card, pose);
    const from = before.current.get(card);
    return { pose, entrance: from ? { from } : otherwise };
  };
  const dealt = (index: number) => ({ from: deckPose(geometry), delay: index * DEAL_GAP_MS });

  function faceUp(card: Card, pose: Pose, { entrance, look, next, playedBy }: FaceUpOptions = {}) {
    const verb = card === scene.trick[0]?.card ? "led" : "played";
    return (
      <Sprite
        key={card}
        class={look}
        data-card={card}
        role="img"
        aria-label={playedBy ? `${playedBy} ${verb} the ${cardName(card)}` : cardName(card)}
        {...place(card, pose, entrance)}
      >
        <Face card={card} />
        <CardBadge card={card} room={visibleShare(pose, next)} />
        {playedBy && verb === "led" && <span class="led">led</span>}
      </Sprite>
    );
  }

  function opponent({ seat, hand, cards }: SeatScene) {
    const side = sideOf(position, seat);
    const label = `${nameOf(position, seat)}: ${countOf(cards, "card")}`;
    const poses = faceUpPoses(geometry, side, hand?.map((card) => !!badges?.[card]) ?? []);
    const meaning = { role: hand ? "group" : "img", "aria-label": label } as const;
    return (
      <div key={seat} class="layer opponent" {...meaning}>
        {hand?.map((card, index) =>
          faceUp(card, poses[index] as Pose, { entrance: dealt(index), next: poses[index + 1] }),
        ) ??
          Array.from({ length: cards }, (_, index) => (
            <Sprite
              key={index}
              class="back"
              pose={
                side === 0
                  ? handPose(geometry, index, cards, 0)
                  : backPose(geometry, side, index, cards)
              }
              entrance={scene.beat === "deal" ? dealt(index) : undefined}
            />
          ))}
      </div>
    );
  }

  const { won, beat, shownPass } = scene;
  const recipient = seatPose(geometry, PASS_PLACES[scene.deal.direction]);
  const sent = position.passed.filter((card) => !shownPass.includes(card));
  const fromMiddle = scene.isFrozen ? undefined : { from: deckPose(geometry) };
  return (
    <>
      {scene.seats.filter(({ seat, hand }) => seat !== position.seat || !hand).map(opponent)}
      <OwnHand place={place} dealt={dealt} />
      <div class="layer leaving" aria-hidden="true">
        {scene.isPassing && sent.map((card) => faceUp(card, recipient, { entrance: fromMiddle }))}
      </div>
      {shownPass.length > 0 && (
        <div class="layer shown-pass" role="group" aria-label="Pass">
          {shownPass.map((card, slot) => faceUp(card, passPose(geometry, slot)))}
        </div>
      )}
      <div
        role="group"
        class={classes("layer trick", beat === "sweep" && "leaving")}
        aria-label="Trick"
      >
        {scene.trick.map(({ seat, card }, index) => {
          const side = sideOf(position, seat);
          const pose =
            won && beat === "sweep"
              ? seatPose(geometry, sideOf(position, won.winner))
              : trickPose(geometry, side, card);
          const from = { ...backPose(geometry, side, 0, 1), angle: side === 1 ? 70 : -70 };
          const look = classes(
            won && (won.winner === seat ? "winning" : "beaten"),
            card === QUEEN && "queen",
            card === ringed && "hinted",
          );
          const entrance = index === scene.trick.length - 1 ? { from } : undefined;
          const playedBy = namesPlayers && nameOf(position, seat);
          return faceUp(card, pose, { entrance, look, playedBy });
        })}
      </div>
    </>
  );
}
