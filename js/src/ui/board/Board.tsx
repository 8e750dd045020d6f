import type { ComponentChildren, HTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { classes } from "../common/words";
import { clearOfPrompt, type Geometry, measureSmall } from "../layout/geometry";
import { Cards } from "./Cards";
import { Centre, PassButton } from "./Centre";
import { BoardContext, type BoardOptions } from "./context";
import { cursorAtEnd } from "./cursor";
import { Piles } from "./Piles";
import { Plate, type PlateDetails } from "./Plate";
import { type Scene, type SeatScene, type ShownPosition, sceneAt } from "./scene";
import { type Moves, useChoice } from "./useChoice";

/** The width that a SmallBoard assumes until it is shown. */
const HIDDEN_WIDTH = 718;

export interface BoardProps extends BoardOptions, Moves {
  position: ShownPosition;
  /** The position wound back to an earlier beat, while it is being animated. */
  scene?: Scene<ShownPosition>;
  plateDetails?: (seat: SeatScene) => PlateDetails;
  /** Draws only the cards and the plates, and lets no card take the focus. */
  isViewOnly?: boolean;
  class?: string;
  inert?: boolean;
  /** The prompt, the top bar and the rail, which may call `useBoard`. */
  children?: ComponentChildren;
}

/** The felt, the cards and the plates of one position. It reports moves, and knows no rules. */
export function Board(props: BoardProps) {
  const { position, scene = sceneAt(position, cursorAtEnd(position)), isViewOnly } = props;
  const choice = useChoice(scene, props);
  const [promptTop, setPromptTop] = useState(Infinity);
  const geometry = clearOfPrompt(props.geometry, promptTop);
  return (
    <BoardContext.Provider value={{ ...props, geometry, scene, choice, setPromptTop }}>
      <div class={classes("felt", props.class)} inert={props.inert}>
        {!isViewOnly && <Centre />}
        {/* A view-only board deals its cards afresh when the line changes. */}
        <div key={isViewOnly && position.line} inert={isViewOnly}>
          <Cards />
        </div>
        {!props.ballot && <PassButton />}
        {props.children}
        {scene.seats.map((seat) => (
          <Plate key={seat.seat} {...seat} {...props.plateDetails?.(seat)} />
        ))}
        <Piles />
      </div>
    </BoardContext.Provider>
  );
}

type FrameProps = HTMLAttributes<HTMLDivElement> & { geometry: Geometry };

/** The box around a Board. Style sheets read the board's size from its classes. */
export function BoardFrame({ geometry, ...props }: FrameProps) {
  const { isNarrow, isTiny, isRoomy, unit, height } = geometry;
  const size = classes(isNarrow && "narrow", isTiny && "tiny", isRoomy && "roomy");
  const style = { "--unit": unit, "--plate": `${geometry.plateHeight}px`, height: `${height}px` };
  return <div {...props} class={`table ${size} ${props.class ?? ""}`} style={style} />;
}

/** A board that needs only a position and callbacks. It sizes itself to the width it is given. */
export function SmallBoard(props: Omit<BoardProps, "geometry">) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const measure = () => setWidth((old) => element.clientWidth || old || HIDDEN_WIDTH);
    // Resizing the board while the observer reports would make the browser log an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  const { seats, seat } = props.position;
  const geometry = measureSmall(width, seats[seat]?.cards ?? 0);
  return (
    <div ref={box} class="small-board">
      {width > 0 && (
        <BoardFrame geometry={geometry}>
          <Board {...props} geometry={geometry} />
        </BoardFrame>
      )}
    </div>
  );
}
