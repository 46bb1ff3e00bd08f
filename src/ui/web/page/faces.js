// Puts a portrait together from the drawings of `emblems.svg`.

/** The brows, the eyes and the mouth of each mood. @type {Record<Mood, string>} */
const FEATURES = {
  calm: "level open smile",
  pleased: "high glad grin",
  worried: "sad aside wavy",
  surprised: "high wide round",
  beaten: "sad shut down",
};

/** Of skin, hair and clothes. @type {Record<string, string>} */
const COLOURS = {
  ivory: "#fae3cf",
  peach: "#f0c5a0",
  olive: "#d9a877",
  bronze: "#b57c50",
  umber: "#8d5c3c",
  black: "#241f24",
  brown: "#5c3a22",
  ginger: "#c25a24",
  blond: "#e2b64e",
  grey: "#c9c6c4",
  red: "#c0413f",
  orange: "#dd7f2a",
  green: "#468a45",
  teal: "#1f8585",
  blue: "#3566b8",
  purple: "#7b4ba3",
};

/** The parts of a face that is given by its words; null for any other emblem. @param {string} name */
export function partsOf(name) {
  const [skin, hair, dye, beard, glasses, hat, clothes] = name.split(" ");
  if (!COLOURS[clothes]) return null;
  return { skin: COLOURS[skin], hair, dye: COLOURS[dye], beard, glasses, hat, clothes: COLOURS[clothes] };
}

/** @param {Mood} mood @param {DOMStringMap} look */
function features(mood, { calm = FEATURES.calm, brows, weight = "2.2", lips = "#6e3328" }) {
  const words = (mood === "calm" ? calm : FEATURES[mood]).split(" ");
  const pen = { color: brows, stroke: lips, "stroke-width": weight };
  return ["brows", "eyes", "mouth"].map((part, index) => ({ href: `#${part}-${words[index]}`, ...pen }));
}

/**
 * The attributes of a `use` for each layer, from the back.
 * @param {string} name @param {Mood} mood @returns {Record<string, string | undefined>[]}
 */
export function layersOf(name, mood) {
  const parts = partsOf(name);
  if (!parts) {
    const id = name.toLowerCase();
    const look = document.getElementById(`emblem-${id}`)?.dataset;
    if (!look?.calm) return [{ href: look ? `#emblem-${id}` : "#emblem-own" }];
    return [{ href: `#emblem-${id}` }, ...features(mood, look), { href: `#front-${id}` }];
  }
  const { skin, hair, dye, beard, glasses, hat, clothes } = parts;
  return [
    { href: "#backdrop", fill: "#fff" },
    { href: "#backdrop", fill: clothes, opacity: "0.45" },
    { href: "#shoulders", fill: clothes },
    ...["#neck", "#ears", "#head-oval"].map((href) => ({ href, fill: skin })),
    // A hat flattens the hair under it.
    { href: `#part-${hair}`, fill: dye, "clip-path": hat === "no-hat" ? undefined : "url(#under-hat)" },
    { href: `#part-${beard}`, fill: dye },
    ...features(mood, { brows: dye, lips: "#4a1f1c" }),
    { href: `#part-${glasses}` },
    { href: `#part-${hat}`, fill: clothes },
  ];
}
