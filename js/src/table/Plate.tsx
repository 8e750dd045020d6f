import { CardMark, SuitMark } from "../cards/Face";
import type { SeatScene } from "../playback/scene";
import { nameOf } from "../seats";
import { Presence } from "../shell/parts";
import { classes, counted, figure, signed } from "../words";
import { useTable } from "./context";

/** A seat's name, score and points this deal. It turns gold and grows a pointer on its turn. */
export function Plate({ seat, points, score, hasQueen, toAct }: SeatScene) {
  const { scene, snapshot, geometry, sideOf, director } = useTable();
  const side = sideOf(seat);
  const { x = 0, y = 0 } = geometry.plates[side] ?? {};
  const name = nameOf(snapshot, seat);
  const state = snapshot.seats[seat];
  const isThinking = toAct && director.link.awaits("advance", "step");
  const gain = scene.won?.winner === seat ? scene.won.points : null;
  const facts = [
    name,
    `${counted(points, "point")} this deal`,
    `score ${figure(score)}`,
    hasQueen && "took the queen",
    state?.player === "guest" && (state.link === "connected" ? "connected" : "away"),
    toAct && "to move",
  ];
  return (
    <div
      class={classes(`plate side-${side}`, toAct && "to-act", gain !== null && "taking")}
      style={{ left: `${x}px`, top: `${y}px`, width: `${geometry.plateWidth}px` }}
      role="img"
      aria-label={facts.filter(Boolean).join(", ")}
      title={state?.player === "human" ? name : `${name} (${state?.player_label})`}
    >
      <span class="plate-text">
        <bdi class="plate-name">{name}</bdi>
        <span class="plate-score">
          Score <b>{figure(score)}</b>
        </span>
      </span>
      {hasQueen && <CardMark of="queen" />}
      <span key={points} class={classes("plate-points", points !== 0 && "some")}>
        <SuitMark suit="H" />
        {figure(points)}
      </span>
      <Presence seat={seat} />
      {isThinking && <span class="thinking" />}
      {gain ? <span class="gain">{signed(gain)}</span> : null}
    </div>
  );
}
