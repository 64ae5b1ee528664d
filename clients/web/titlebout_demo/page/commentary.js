// The list of commentary. It follows the last line, unless the reader has scrolled back.

import { byId } from "./dom.js";

const list = byId("commentary");
const size = () => `${list.clientWidth} ${list.clientHeight}`;
let isFollowing = true;
let knownSize;

function follow() {
  knownSize = size();
  if (isFollowing) list.scrollTop = list.scrollHeight;
}

// Turning a phone also scrolls the list, which is not the reader's doing.
list.addEventListener("scroll", () => {
  if (size() === knownSize) isFollowing = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
});
new ResizeObserver(follow).observe(list);

export function clearCommentary() {
  list.replaceChildren();
  isFollowing = true;
}

export function comment(lines) {
  list.append(...lines);
  follow();
}
