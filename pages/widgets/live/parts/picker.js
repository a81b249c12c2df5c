// One person's photos in a row, and the way to the other people.

import { button, dropDown, el } from "../dom.js";
import { thumbnail } from "../paint.js";
import { chooseFace, onChange, view } from "../view.js";

const ROW_LENGTH = 12;

export default function ({ root, set, signal }) {
  // A person with many photos takes several rows.
  const rows = set.people.flatMap(({ faces }) =>
    Array.from({ length: Math.ceil(faces.length / ROW_LENGTH) }, (_, row) =>
      faces.slice(row * ROW_LENGTH, (row + 1) * ROW_LENGTH),
    ),
  );
  let current = 0;
  const step = (by) => chooseFace(rows.at((current + by) % rows.length)[0]);

  const name = el("span");
  const everyone = el("div", { class: "ef-people" });
  const menu = dropDown(name, signal, everyone);
  menu.ontoggle = () => {
    if (!everyone.firstChild) everyone.append(...set.people.map(personButton));
  };
  function personButton({ name, faces }) {
    const choose = () => {
      menu.open = false;
      menu.firstChild.focus();
      chooseFace(faces[0]);
    };
    const choice = button(thumbnail(set, faces[0]), choose, { class: "ef-choice", title: name });
    choice.append(el("span", {}, name));
    return choice;
  }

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
        button(thumbnail(set, index), () => chooseFace(index), { class: "ef-choice" }),
      ),
    );
  });
  const showChoice = onChange((index) => {
    current = rows.findIndex((row) => row.includes(index));
    showRow(rows[current]);
    rows[current].forEach((face, i) => (photos.children[i].ariaPressed = face === index));
  });
  return () => showChoice(view.index);
}
