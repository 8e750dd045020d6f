import { useLayoutEffect } from "preact/hooks";
import type { Card } from "../protocol";
import { useTable } from "../table/context";

export interface Badge {
  /** Five characters at most. */
  text: string;
  tone: "best" | "close" | "plain";
}
export type Badges = Record<Card, Badge>;

/** Puts badges on cards, wherever they lie face up, for as long as the caller is on screen. */
export function useBadges(badges: Badges | null): void {
  const { setBadges } = useTable();
  useLayoutEffect(() => {
    setBadges(badges);
    return () => setBadges(null);
  }, [JSON.stringify(badges)]);
}

export function CardBadge({ card }: { card: Card }) {
  const badge = useTable().badges?.[card];
  return badge ? <span class={`card-badge card-badge-${badge.tone}`}>{badge.text}</span> : null;
}
