// Marks the page before anything is drawn, so that nothing has to move afterwards.
// `parts/page-state.js` keeps these classes right from then on.

document.documentElement.classList.add("arriving");
if (new URLSearchParams(location.search).get("present") === "1") {
  document.documentElement.classList.add("presenting");
}
if (new URLSearchParams(location.search).get("bare") === "1") {
  document.documentElement.classList.add("bare");
}
