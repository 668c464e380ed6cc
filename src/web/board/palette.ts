export type Palette = typeof LIGHT;

export const LIGHT = {
  floor: ["#fbf7ec", "#f1ead8"] as [string, string],
  frame: "#b9ad90",
  label: "#6b6556",
  /** Stands out from the floor, as text would. */
  ink: "#2b2a33",
  /** Sets a line off from whatever lies under it. */
  halo: "#fffdf7",
  wall: "#a5654a",
  mortar: "#7b4631",
  lock: "#4a3b2f",
  taken: "#1f66c9",
  required: "#a85f00",
  shortest: "#1d7a46",
  mistake: "#c62336",
  good: "#1d7a46",
  /** For the first and the second player. */
  owners: ["#1f66c9", "#c2570c"] as [string, string],
};

export const DARK: Palette = {
  floor: ["#2a303d", "#242a36"],
  frame: "#566078",
  label: "#a2abbf",
  ink: "#eef1f7",
  halo: "#161a22",
  wall: "#7d5444",
  mortar: "#4d3128",
  lock: "#dcc9a8",
  taken: "#6db1ff",
  required: "#ffc857",
  shortest: "#63d494",
  mistake: "#ff7b86",
  good: "#63d494",
  owners: ["#6db1ff", "#ffa45c"],
};
