// The types that parts share. This file is never loaded: it is for readers and for `tsc`.

/**
 * A part is a module's default export. It is called once when it enters the page, and again only
 * if its options change. It may return a function to call after every change of the view.
 * @typedef {(given: Given) => Draw | null | void | Promise<Draw | null>} Part
 * @typedef {(view: View) => void} Draw
 * @typedef {import("./face-set.js").FaceSet} DataSet
 *
 * @typedef {object} Given
 * @property {HTMLElement} root to draw in, with the class `ef-NAME`
 * @property {DataSet} set if `Parts` names one
 * @property {any} options from `Parts`, as JSON
 * @property {AbortSignal} signal aborts when the part leaves the page
 * @property {(name: string, value: unknown) => void} send calls a handler of `Parts`
 * @property {(name: string, value: unknown) => void} sendOnce likewise, but Streamlit does not keep
 *   the value, which matters for pixels
 *
 * @typedef {typeof import("./view.js").view} View
 *
 * @typedef {object} Face as `set_files.face` and `project.js` make it
 * @property {string} name
 * @property {Uint8Array | Float32Array} pixels
 * @property {number[]} weights
 * @property {number[]} errors in grey levels, for k from 0 to the rank
 * @property {number} [depth] how many of those are known so far, if not all
 * @property {number[] | null} [placement] in the photo that it was cut from
 * @property {any} [live] in the mirror: the frame that it was cut from, and its placement there
 * @property {{k: number, pixels: Float64Array}} [rebuilt] if that is at hand already
 * @property {string} [title] only for a face from outside the set, as is
 * @property {{gain: number[], offset: number[]}} [tone] by which it was matched to the set
 * @property {number[][]} [channels] the weights of red, green and blue, for colour on a grey basis
 * @property {{pixels: Float32Array, tone: object}} [grey] the picture that `weights` then belong to
 */
