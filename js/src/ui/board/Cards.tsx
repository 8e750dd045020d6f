import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card, Seat } from "../../connection/protocol";
import { cardName } from "../cards/card";
import { Face } from "../cards/Face";
import { inDisplayOrder } from "../cards/order";
import { spokenPoints } from "../cards/worth";
import { Icon } from "../common/Icon";
import { nameOf, PASS_PLACES, SEATS, sideOf } from "../common/seats";
import { classes, countOf } from "../common/words";
import {
  backPose,
  claimPose,
  deckPose,
  faceUpPoses,
  handPoses,
  type Pose,
  passPose,
  pilePose,
  seatPose,
  trickPose,
  visibleShare,
} from "../layout/poses";
import { useBoard } from "./context";
import type { Play } from "./cursor";
import { OwnHand } from "./OwnHand";
import { CardBadge, type Entrance, type PlaceCard, Sprite } from "./Sprite";
import type { SeatScene } from "./scene";

const DEAL_GAP_MS = 28;

interface FaceUpOptions {
  entrance?: Entrance;
  look?: string;
  /** The pose of the card that overlaps this one. */
  next?: Pose;
  label?: string;
  isLed?: boolean;
  isAhead?: boolean;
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

  function faceUp(card: Card, pose: Pose, options: FaceUpOptions = {}) {
    const { entrance, look, next, label, isLed, isAhead } = options;
    const notes = [spokenPoints(position.game, card), isLed && "led", isAhead && "winning"]
      .filter(Boolean)
      .join(", ");
    return (
      <Sprite
        key={card}
        class={look}
        data-card={card}
        role="img"
        aria-label={label ?? cardName(card)}
        aria-description={notes || undefined}
        {...place(card, pose, entrance)}
      >
        <Face card={card} game={position.game} />
        <CardBadge card={card} room={visibleShare(pose, next)} />
        {isLed && <span class="led">led</span>}
        {isAhead && (
          <span class="ahead">
            <Icon name="crown" />
          </span>
        )}
      </Sprite>
    );
  }

  function opponent({ seat, hand, cards }: SeatScene) {
    const side = sideOf(position, seat);
    const label = `${nameOf(position, seat)}: ${countOf(cards, "card")}`;
    const badged = hand?.map((card) => !!badges?.[card]) ?? [];
    const poses = faceUpPoses(geometry, side, badged, !!position.game.title);
    const half = Math.ceil(cards / 2);
    const own =
      side === 0 && handPoses(geometry, geometry.handRows > 1 ? [half, cards - half] : [cards]);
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
              pose={own ? (own[index] as Pose) : backPose(geometry, side, index, cards)}
              entrance={scene.beat === "deal" ? dealt(index) : undefined}
            />
          ))}
      </div>
    );
  }

  const { won, beat, shownPass, trick } = scene;
  const pile = won && beat === "sweep" && pilePose(geometry, sideOf(position, won.winner));
  const fromHand = (side: number) => ({
    from: { ...backPose(geometry, side, 0, 1), angle: side === 1 ? 70 : -70 },
  });

  function inTrick({ seat, card }: Play, index: number) {
    const side = sideOf(position, seat);
    const look = classes(
      won && (won.winner === seat ? "winning" : "beaten"),
      position.game.big_cards.includes(card) && "big",
      card === ringed && "hinted",
      side === 0 && "own",
    );
    const verb = index === 0 ? "led" : "played";
    return faceUp(card, pile || trickPose(geometry, side, card), {
      look,
      entrance: index === trick.length - 1 ? fromHand(side) : undefined,
      label: namesPlayers ? `${nameOf(position, seat)} ${verb} the ${cardName(card)}` : undefined,
      isLed: index === 0,
      isAhead: seat === scene.ahead,
    });
  }

  /** A seat's cards in a claim. The claimer's are laid down, and the rest join them in the sweep. */
  function inClaim(seat: Seat) {
    const played = trick.filter((play) => play.seat === seat).map(({ card }) => card);
    return inDisplayOrder(played, position.hand_order).map((card, index) =>
      faceUp(card, pile || claimPose(geometry, index, played.length), {
        look: classes(won?.winner === seat && "winning"),
        entrance: fromHand(sideOf(position, seat)),
      }),
    );
  }

  const recipient = seatPose(geometry, PASS_PLACES[scene.deal.direction]);
  const sent = position.passed.filter((card) => !shownPass.includes(card));
  const fromMiddle = scene.isFrozen ? undefined : { from: deckPose(geometry) };
  return (
    <>
      {scene.seats.filter(({ seat, hand }) => seat !== position.seat || !hand).map(opponent)}
      <OwnHand
        place={place}
        dealt={dealt}
        onDrop={(card, pose) => before.current.set(card, pose)}
      />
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
        {scene.claimed > 0 ? SEATS.flatMap(inClaim) : trick.map(inTrick)}
      </div>
    </>
  );
}
