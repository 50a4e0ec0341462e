// How a claim is put forward. Each manner has its own colour, and is never added to another.

const MANNERS = {
  "asserted positive": ["asserted", "#1f4f9c"],
  "asserted negative": ["denied", "#b3261e"],
  "wanted positive": ["wanted", "#1b7a43"],
  "wanted negative": ["not wanted", "#a85a00"],
  "possible positive": ["possible", "#6b46c1"],
  "possible negative": ["possibly not", "#b0398f"],
  "asked positive": ["asked", "#00727d"],
  "asked negative": ["asked, in the negative", "#6b5200"],
  "null positive": ["no status", "#6e7781"],
  "null negative": ["no status, negative", "#24292f"],
};

export const manner = ({ status, polarity }) => MANNERS[`${status} ${polarity}`][0];
export const colour = ({ status, polarity }) => MANNERS[`${status} ${polarity}`][1];

/** The filters, narrowed to exactly these values. */
export function narrowed(filters, values) {
  const narrow = new URLSearchParams(filters);
  for (const [name, value] of Object.entries(values)) {
    if (value === null) narrow.append("without", name);
    else if (name === "about") narrow.append(name, value);
    else narrow.set(name, value);
  }
  return narrow;
}
