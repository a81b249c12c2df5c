// Makes the visitor's photo, or until there is one the sample, the face on show.

import { el } from "../../browser/js/dom.js";
import { download } from "../../browser/js/network.js";
import { cutOf } from "../../browser/js/photo/cutting.js";
import { onOwnPhoto, ownPhoto, restored } from "../../browser/js/photo/own.js";
import { faceOf, unpacked } from "../../browser/js/photo/photo.js";
import { statusList } from "../../browser/js/photo/reading.js";
import { project } from "../../browser/js/project.js";
import { onChange, redraw, view, watch } from "../../browser/js/view.js";

const ALIGNED = { title: "Aligned crop", name: "moved, zoomed and turned" };
const SQUEEZED = { title: "Not aligned", name: "the whole photo, resized" };
const NO_FACE =
  "No face was found. Drag the photo under the guide by hand, or try one in which the " +
  "person looks at the camera. A cat or a cup will be turned into a face too.";
const BY_HAND =
  "You have placed this by hand. Whatever lies under the guide is turned into a face.";

const samples = new Map(); // by address, so that one stays as the visitor has adjusted it

/** @type {Part<{ aligning: boolean, frame: Frame, sample: string, mostFaces: number }>} */
export default async function ({ root, set, options, signal }) {
  const remarks = root.appendChild(statusList());
  let sample = null;
  let cut = null;
  let face = null;

  const recut = onChange((photo, _byHand) => {
    const placement = options.aligning ? (faceOf(photo) ?? middleOf(photo)) : null;
    cut = { ...cutOf(photo, placement, options.frame), placement };
    face = null;
    remarks.replaceChildren(...remarksOn(photo, options));
  });
  // Each projection starts afresh. Waiting for twice the eigenfaces keeps the whole work small.
  const isBehind = () => {
    const worthIt = [view.k, 2 * face.depth, set.rank];
    return worthIt.some((depth) => face.depth < depth && depth <= set.codes.length);
  };

  function measure() {
    if (view.set !== set || !view.outside || signal.aborted) return;
    const photo = ownPhoto() ?? sample;
    if (!photo) return;
    recut(photo, photo.byHand);
    if (!face || isBehind()) {
      const { placement } = cut;
      face = { ...project(set, cut, set.rank), ...(placement ? ALIGNED : SQUEEZED), placement };
    }
    if (view.face === face) return;
    Object.assign(view, { face, photo });
    redraw();
  }

  async function begin() {
    if (!ownPhoto()) sample = await sampleAt(options.sample);
    measure();
  }
  await restored;
  onOwnPhoto(begin, signal);
  watch(measure, null, signal);
  await begin();
  return null;
}

function sampleAt(address) {
  if (!samples.has(address)) {
    samples.set(address, download(new URL(address, document.baseURI), "json").then(unpacked));
  }
  return samples.get(address);
}

function middleOf({ width, height }) {
  return [width / 2, height / 2, 0.6 * Math.min(width, height), 0];
}

function remarksOn({ faces, byHand }, { aligning, mostFaces }) {
  if (faces.length === mostFaces) {
    return [
      el("p", {}, `Only the ${mostFaces} largest faces are offered. Use Adjust for the others.`),
    ];
  }
  if (faces.length || !aligning) return [];
  return [byHand ? el("p", {}, BY_HAND) : el("p", { class: "ef-refusal" }, NO_FACE)];
}
