// Shows each pixel's variance, the whole covariance matrix, and one row of it as a picture.

import { state, toolbar } from "../../browser/js/controls.js";
import { el, figure, fixed } from "../../browser/js/dom.js";
import { colourBar, Picture } from "../../browser/js/paint.js";
import { PicturePlane } from "../../browser/js/plane.js";
import { formula } from "./formula.js";
import { loadSmall } from "./small-faces.js";

/** @type {Part<{ formula: string }>} */
export default async function ({ root, set, options }) {
  const small = await loadSmall(set);
  const { C, d, width, limit } = small;
  const chosen = state({ j: small.indexOf(small.pixelNear(0.3, 0.6)) });

  const variances = Array.from({ length: d }, (_, j) => C[j * d + j]);
  const rowPicture = new Picture(small, "The pixel’s row of C, as a picture");
  const faces = [new Picture(small, "Variance").signed(variances, limit), rowPicture.canvas].map(
    (canvas) => new PicturePlane(canvas, "The chosen pixel"),
  );
  const handles = faces.map((face) => {
    const move = (point) => chosen.change({ j: small.indexOf(face.pixelAt(point)) });
    face.onTap(move);
    return face.handle({ label: "Pixel p", look: "main", text: "p", step: 1, move });
  });
  const whole = new Picture({ width: d, height: d }, "The covariance matrix").signed(C, limit);
  const heat = new PicturePlane(whole, "The row of the chosen pixel");
  heat.onTap((point) => chosen.change({ j: heat.pixelAt(point)[1] }));

  root.append(
    el(
      "div",
      { class: "ef-trio" },
      figure(faces[0].element, "Each pixel’s variance"),
      figure(heat.element, `C, ${d} × ${d}`),
      figure(faces[1].element, "Row p of C"),
    ),
    toolbar(
      colourBar(limit),
      el("small", {}, "Red is positive covariance, and blue is negative."),
      chosen.resetButton(),
    ),
  );
  const show = formula(root, options.formula);

  return () => {
    const { j } = chosen;
    const entries = C.subarray(j * d, (j + 1) * d);
    rowPicture.signed(entries, limit);
    for (const [i, face] of faces.entries())
      face.placeOnPixel(handles[i], [j % width, Math.floor(j / width)]);
    heat.draw(heat.line([0, j + 0.5], [1, 0], "window"));
    const [lowest, highest] = [Math.min(...entries), Math.max(...entries)];
    show({
      j: j + 1,
      variance: fixed(entries[j], 0),
      lowest: fixed(lowest, 0),
      highest: fixed(highest, 0),
    });
  };
}
