/** Line drawings on a grid of 24. */
const ICONS = {
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6Z",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  trick: "M10 4h10v14H10ZM7 7 3 8.5 7.5 21l6-2",
  out: "M4 6h.1M4 12h.1M4 18h.1M9 6h11M9 12h6M9 18h9",
  think: "M8 15a4 4 0 0 1-1-7.8 5 5 0 0 1 9.5-1A4.5 4.5 0 0 1 17 15ZM7.5 18.5h1M4 21h.1",
  scores: "M5 4h14v16H5ZM5 9h14M12 9v11",
  options:
    "M4 7h8m4 0h4M4 17h4m4 0h8M12 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M8 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2m0 3v.1",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "m6 6 12 12M18 6 6 18",
  play: "M8 5v14l11-7Z",
  pause: "M8 5v14M16 5v14",
  step: "M6 6v12l9-6ZM19 6v12",
  forward: "M4 6v12l8-6ZM13 6v12l8-6Z",
  back: "M18 6v12l-9-6ZM5 6v12",
  now: "m5 6 6 6-6 6m7-12 6 6-6 6",
  timeline: "M3 12h5m6 0h7M8 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0M3 9v6m18-6v6",
  past: "M3 12a9 9 0 1 0 3-6.7L3 8m0-5v5h5m4 0v4.5l3 2",
  branch: "M7 21V3M4 6l3-3 3 3M7 17c0-6 11-3 11-11m-3 2 3-3 3 3",
  note: "M4 4h16v12h-9l-4 4v-4H4ZM8 8.5h8M8 12h5",
  pen: "M4 20l1-4L16 5l3 3L8 19ZM14 7l3 3M12 20h8",
  inspect: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0M15.5 15.5 21 21",
  review: "M4 4v16h16M8 15l4-5 3 3 5-7",
  reveal: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0Zm7 0a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  grow: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  shrink: "M4 9h5V4m6 0v5h5m0 6h-5v5m-6 0v-5H4",
  invite: "M6 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M3 20c1-6 13-6 14 0M20 7v6m-3-3h6",
  room: "M7 3h10v18H7ZM10 11.5l1.6 1.6 2.6-3.4M11.5 18h1",
  fresh: "M12 5v14M5 12h14",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
  resign: "M6 21V4h12l-3 4.5 3 4.5H6",
  statistics: "M5 20v-7m7 7V5m7 15V10",
  practice: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0m5 0a4 4 0 1 0 8 0 4 4 0 0 0-8 0m4 0v.1",
  left: "M19 12H5m6-6-6 6 6 6",
  right: "M5 12h14m-6-6 6 6-6 6",
  across: "M12 19V5m-6 6 6-6 6 6",
  warning: "M12 4 2.5 20h19ZM12 10v4m0 3v.1",
  forbidden: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0m2.6-6.4 12.8 12.8",
  crown: "M5 18 3 7l5.5 4L12 5l3.5 6L21 7l-2 11Z",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z",
  broken:
    "M12 20C8 16 3 13 3 8.5 3 4 9.5 2.5 12 7c2.5-4.5 9-3 9 1.5C21 13 16 16 12 20Zm0-13-2 4 4 2-2 4",
};
export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
