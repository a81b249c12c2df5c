// Shows one person's photos in a row, and the way to the other people.

import { button, el } from "../dom.js";
import { thumbnail } from "../paint.js";
import { peopleMenu } from "../people-menu.js";
import { chooseFace, onChange, view } from "../view.js";

const ROW_LENGTH = 12;

/** Shows the face picker. Another part can use it with a `choose` of its own. */
export default function ({ root, set, signal, choose = chooseFace }) {
  // A person with many photos takes several rows.
  const rows = set.people.flatMap(({ faces }) =>
    Array.from({ length: Math.ceil(faces.length / ROW_LENGTH) }, (_, row) =>
      faces.slice(row * ROW_LENGTH, (row + 1) * ROW_LENGTH),
    ),
  );
  let current = 0;
  const step = (by) => choose(rows.at((current + by) % rows.length)[0]);

  const name = el("span");
  const menu = peopleMenu(set, name, signal, choose);

  const photos = el("div", { class: "ef-photos", role: "group" });
  root.append(
    el(
      "div",
      { class: "ef-person" },
      button("‹", () => step(-1), { "aria-label": set.say("Previous row of photos") }),
      menu,
      button("›", () => step(1), { "aria-label": set.say("Next row of photos") }),
    ),
    photos,
  );

  const showRow = onChange((row) => {
    name.textContent = set.people[set.place(row[0]).person].name;
    photos.ariaLabel = `${set.say("Photos")} of ${name.textContent}`;
    photos.replaceChildren(
      ...row.map((index) =>
        button(thumbnail(set, index), () => choose(index), { class: "ef-choice" }),
      ),
    );
  });
  const showChoice = onChange((index) => {
    current = rows.findIndex((row) => row.includes(index));
    showRow(rows[current]);
    for (const [i, face] of rows[current].entries())
      photos.children[i].ariaPressed = face === index;
  });
  return () => showChoice(set.origin(view.index));
}
