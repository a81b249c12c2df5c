// Makes a drop-down panel with the first photo of every person.

import { button, dropDown, el } from "./dom.js";
import { thumbnail } from "./paint.js";

export function peopleMenu(set, label, signal, choose) {
  const everyone = el("div", { class: "ef-everyone" });
  const menu = dropDown(label, signal, everyone);
  const personButton = ({ name, faces }) => {
    const pick = () => {
      menu.open = false;
      menu.firstChild.focus();
      choose(faces[0]);
    };
    const choice = button(thumbnail(set, faces[0]), pick, { class: "ef-choice", title: name });
    choice.append(el("span", {}, name));
    return choice;
  };
  menu.ontoggle = () => {
    if (!everyone.firstChild) everyone.append(...set.people.map(personButton));
  };
  return menu;
}
