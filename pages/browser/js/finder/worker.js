// This is the finder's own thread. `remote.js` calls these jobs with a canvas's ImageData.

import { findFaces } from "./finder.js";
import { Follower } from "./follower.js";
import { learn } from "./knowledge.js";
import { greyOf } from "./placement.js";
import { cut } from "./tone.js";

const follower = new Follower();

const jobs = {
  prepare: (json) => learn(JSON.parse(json)),
  find: (image, tellEarly) => findFaces(greyOf(image), tellEarly),
  /**
   * Follows the face into this frame and cuts it out. Without a face, it cuts under the `guide`.
   */
  follow(image, guide, frame) {
    const face = follower.next(image);
    return { face, ...cut(image, face ?? guide, frame) };
  },
};

self.onmessage = async ({ data, ports }) => {
  const [job, ...values] = data;
  const reply = ports[0];
  const tellEarly = (early) => reply.postMessage({ early });
  try {
    reply.postMessage({ result: await jobs[job](...values, tellEarly) });
  } catch (error) {
    reply.postMessage({ problem: String(error) }); // Safari cannot post an Error
  }
};
