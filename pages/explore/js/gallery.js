// Shows the mean face and every eigenface, a page at a time, with the chosen one in detail.

import { button, el, percent } from "../../browser/js/dom.js";
import { colourBar, howToRead, inGrey, Picture } from "../../browser/js/paint.js";
import { eigenface } from "../../browser/js/rebuild.js";
import { keepInLink, onChange, redraw } from "../../browser/js/view.js";
import { showDetail } from "./eigenface-detail.js";

const PER_PAGE = 24;

// Kept while the visitor looks at another view. Tile 0 is the mean face, tile i eigenface i.
let state = null;

/** @type {Part<{ linked: { chosen: number, grey: number } }>} */
export default function ({ root, set, options: { linked }, signal }) {
  state ??= { ...linked, grey: linked.grey === 1, page: Math.floor(linked.chosen / PER_PAGE) };
  keepInLink(
    () => ({ eigenface: state.chosen === 1 ? null : state.chosen, grey: state.grey ? 1 : null }),
    signal,
  );
  const pages = Math.ceil((set.rank + 1) / PER_PAGE);
  if (state.page >= pages || state.chosen > set.rank) Object.assign(state, { page: 0, chosen: 1 });
  const change = (values) => {
    Object.assign(state, values);
    redraw();
  };
  const open = (page) => change({ page, chosen: page * PER_PAGE || 1 });
  const turn = (by) => open((state.page + by + pages) % pages);
  const tilesOf = (page) =>
    Array.from({ length: PER_PAGE }, (_, i) => page * PER_PAGE + i).filter((i) => i <= set.rank);

  const pager = el(
    "select",
    {
      class: "ef-field",
      "aria-label": "Page of the gallery",
      onchange: () => open(pager.selectedIndex),
    },
    ...Array.from({ length: pages }, (_, page) => {
      const numbers = tilesOf(page);
      return el("option", {}, set.say(`Eigenfaces ${numbers[0] || 1}–${numbers.at(-1)}`));
    }),
  );
  const greySwitch = el("input", {
    type: "checkbox",
    onchange: () => change({ grey: greySwitch.checked }),
  });
  const [grid, key] = [el("div", { class: "ef-tiles" }), el("p", { class: "ef-key" })];
  const detail = el("div", { class: "ef-detail" });
  root.append(
    el(
      "div",
      {},
      el(
        "div",
        { class: "ef-toolbar" },
        button("‹", () => turn(-1), { "aria-label": "Previous page" }),
        pager,
        button("›", () => turn(1), { "aria-label": "Next page" }),
        el("label", {}, greySwitch, "Classic grey"),
      ),
      grid,
      key,
    ),
    detail,
  );

  function picture(number, grey) {
    const tile = new Picture(set, set.say(number ? `Eigenface ${number}` : "Mean face"));
    if (number === 0) return tile.levels(set.mean);
    if (number > set.codes.length) return tile.canvas;
    const values = eigenface(set, number - 1);
    const limit = set.eigenfaceLimit;
    return grey
      ? tile.levels(set.isColour ? inGrey(values) : values, -limit, limit)
      : tile.signed(values, limit);
  }

  function tile(number, grey) {
    const choose = () => {
      change({ chosen: number });
      detail.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    const element = button(picture(number, grey), choose, { class: "ef-choice" });
    const share = number && set.kept[number] - set.kept[number - 1];
    element.append(el("span", {}, number ? percent(share, digits(share)) : "mean"));
    if (number) element.append(el("b", { "aria-hidden": true }, number));
    return element;
  }

  const showPage = onChange((page, grey) => {
    pager.selectedIndex = page;
    greySwitch.checked = grey;
    root.dataset.caption = pager.value;
    grid.replaceChildren(...tilesOf(page).map((number) => tile(number, grey)));
    const inColour = set.isColour ? set.aboutGrey : howToRead();
    const reading = grey ? howToRead("white", "black") : inColour;
    const rest = set.say(
      "Each eigenface shows its share of the variance. Those after the first k are faded.",
    );
    key.replaceChildren(
      colourBar(set.eigenfaceLimit, grey || set.isColour),
      el("small", {}, `${reading} ${rest}`),
    );
  });
  const showChosen = onChange((number, grey, ready) => {
    if (ready) showDetail(detail, set, number, picture(number, grey));
    else detail.replaceChildren(set.say(`Loading eigenface ${number}…`));
  });

  return ({ k }) => {
    const { page, grey, chosen } = state;
    const numbers = tilesOf(page);
    showPage(page, grey, numbers.filter((number) => number <= set.codes.length).length);
    showChosen(chosen, grey, chosen <= set.codes.length);
    numbers.forEach((number, i) => {
      grid.children[i].classList.toggle("ef-unused", number > k);
      grid.children[i].ariaPressed = number === chosen;
    });
  };
}

function digits(share) {
  return share >= 0.01 ? 1 : share >= 0.001 ? 2 : 3;
}
