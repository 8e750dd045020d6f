import { Button } from "../common/Button";
import { nameOf } from "../common/seats";
import { useTable } from "../workspace/context";

/**
 * Covers the next person's hand in a hot-seat game. Python sends that hand once it is lifted.
 * The focus lands beside the button, or the last player's second Enter would press it.
 */
export function Curtain() {
  const { scene, snapshot, geometry, playback } = useTable();
  const seat = scene.curtain;
  if (seat === null) return null;
  const top = geometry.handTop - 44 * geometry.unit;
  return (
    <div
      class="curtain"
      style={{ top: `${top}px` }}
      role="group"
      aria-label="Curtain"
      tabIndex={-1}
    >
      <p role="status">
        {snapshot.phase === "passing" ? "Next to pass" : "Next to play"}
        <bdi>{nameOf(snapshot, seat)}</bdi>
      </p>
      <Button
        kind="primary"
        label="Show my hand"
        onPress={() => playback.link.send({ type: "lift", seat })}
      />
    </div>
  );
}
