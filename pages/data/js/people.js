// Shows the people of a visitor's set as rows of faces. A name can be typed over, and a photo
// moved.

import { button, el } from "../../browser/js/dom.js";

const NEW_PERSON = "New person";

/** @type {Part<{ rows: object[], names: string[], unnamed: string }>} */
export default function ({ root, options: { rows, names, unnamed }, sendOnce }) {
  const edit = (change) => sendOnce("edit", change);
  const suggestions = el("datalist", { id: "ef-people-names" });
  suggestions.append(...names.map((name) => el("option", { value: name })));
  let dragged = null;
  let mover = null;

  function unusedName() {
    let name = NEW_PERSON;
    for (let number = 2; names.includes(name); number++) name = `${NEW_PERSON} ${number}`;
    return name;
  }

  function closeMover() {
    mover?.remove();
    root.querySelector("[aria-expanded=true]")?.setAttribute("aria-expanded", "false");
  }

  /** Ask under a photo's row where it should go. This is the way by touch and by keyboard. */
  function openMover(photo, person, pressed) {
    const wasOpen = pressed.getAttribute("aria-expanded") === "true";
    closeMover();
    if (wasOpen) return;
    const others = names.filter((name) => name !== person.name && name !== unnamed);
    const choice = el("select");
    choice.append(...others.map((name) => new Option(name, name)));
    choice.append(new Option("a new person", unusedName()));
    mover = el(
      "div",
      { class: "ef-people-mover" },
      el("label", {}, `Move ${photo.file} to `, choice),
      button("Move", () => edit({ photo: photo.index, to: choice.value })),
      button("Cancel", closeMover),
    );
    pressed.setAttribute("aria-expanded", "true");
    pressed.closest("li").append(mover);
    choice.focus();
  }

  function thumbnail(photo, person) {
    const image = el("img", { src: photo.source, alt: photo.file, draggable: "false" });
    const attributes = {
      class: "",
      title: photo.file,
      draggable: "true",
      "aria-expanded": "false",
    };
    const face = button(image, () => openMover(photo, person, face), attributes);
    face.ondragstart = (event) => {
      dragged = photo;
      event.dataTransfer.setData("text/plain", photo.file);
    };
    face.ondragend = () => (dragged = null);
    return face;
  }

  function personRow(person) {
    const name = el("input", {
      value: person.name === unnamed ? "" : person.name,
      placeholder: unnamed,
      list: suggestions.id,
      "aria-label": `Name of ${person.name}`,
      onchange: () => edit({ person: person.name, to: name.value }),
    });
    const hidden = person.count - person.photos.length;
    const faces = person.photos.map((photo) => thumbnail(photo, person));
    const row = el(
      "li",
      {},
      name,
      el("div", { class: "ef-people-faces" }, ...faces, hidden ? `and ${hidden} more` : ""),
    );
    row.ondragover = (event) => {
      if (!dragged || person.photos.includes(dragged)) return;
      event.preventDefault();
      row.classList.add("ef-people-target");
    };
    row.ondragleave = () => row.classList.remove("ef-people-target");
    row.ondrop = (event) => {
      event.preventDefault();
      edit({ photo: dragged.index, to: person.name });
    };
    return row;
  }

  root.append(el("ul", {}, ...rows.map(personRow)), suggestions);
}
