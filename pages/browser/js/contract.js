// Declares the types that parts share. This file is never loaded: it is for readers and for `tsc`.

/**
 * A part is a module's default export. It is called once when it enters the page, and again only
 * if its options change. It may return a function to call after every change of the view.
 * A part that reads options names their types, as in `Part<{ formula: string }>`.
 * @template [Options={}]
 * @typedef {(given: Given<Options>) => Draw | null | void | Promise<Draw | null>} Part
 */

/**
 * @template Options
 * @typedef {object} Given
 * @property {HTMLElement} root to draw in, with the class `ef-NAME`
 * @property {DataSet} set if `Parts` names one
 * @property {Options} options from `Parts`, as JSON
 * @property {AbortSignal} signal aborts when the part leaves the page
 * @property {(name: string, value: unknown) => void} send calls a handler of `Parts`
 * @property {(name: string, value: unknown) => void} sendOnce likewise, but Streamlit does not keep
 *   the value, which matters for pixels
 */

/**
 * @typedef {(view: View) => void} Draw
 * @typedef {import("./face-set.js").FaceSet} DataSet
 * @typedef {typeof import("./view.js").view} View
 *
 * @typedef {object} Frame where a set has its faces, from `finder_file.frame`
 * @property {number} width
 * @property {number} height
 * @property {number[]} face a placement
 * @property {number[]} oval its half axes, in face widths
 * @property {number} brightness
 * @property {number} contrast
 * @property {number[]} tint empty for a grey set
 * @property {boolean} [byChannel] whether a grey set rebuilds red, green and blue apart
 *
 * @typedef {object} Reading how the browser reads a photo, from `on_device.reading`
 * @property {string} finder the address of the face finder's data
 * @property {{ bytes: number, pixels: number, longestSide: number }} limits
 * @property {string | null} converter the address that converts a file, in the app
 *
 * @typedef {Reading & { frame: Frame }} OnDevice how it also cuts the face out for a set
 *
 * @typedef {object} Viewing what the camera's viewfinder says and allows
 * @property {string} freeze the words on its button
 * @property {string} hint
 * @property {boolean} [staysOn] whether more frames can be frozen after the first
 * @property {boolean} [needsFace] whether only a frame with a face can be frozen
 *
 * @typedef {{ name: string, title: string, shares: number[], chance: number }} LabelShares
 *
 * @typedef {object} Face as `set_files.face` and `project.js` make it
 * @property {string} name
 * @property {Uint8Array | Float32Array} pixels
 * @property {number[]} weights
 * @property {number[]} errors in grey levels, for k from 0 to the rank
 * @property {number} [depth] how many of those are known so far, if not all
 * @property {number[] | null} [placement] in the photo that it was cut from
 * @property {{ canvas: HTMLCanvasElement, placement: number[] }} [live] the mirror's frame that it
 *   was cut from, and its placement there
 * @property {{k: number, pixels: Float64Array}} [rebuilt] if that is at hand already
 * @property {string} [title] only for a face from outside the set, as is
 * @property {{gain: number[], offset: number[]}} [tone] by which it was matched to the set
 * @property {number[][]} [channels] the weights of red, green and blue, for colour on a grey basis
 * @property {{pixels: Float32Array, tone: object}} [grey] the picture that `weights` then belong to
 */
