"use strict";

function showPlay(play, made) {
  const rows = [...play.querySelectorAll("tbody tr")];
  if (rows.length === 0) return;
  const pieces = [...play.querySelectorAll(".piece")];
  const seats = pieces.map(piece => piece.dataset.first);
  const done = rows.slice(0, made);
  for (const row of done) seats[row.dataset.piece - 1] = row.dataset.seat;
  pieces.forEach((piece, i) => {
    piece.style.transform = "translate(" + seats[i].replace(",", "px,") + "px)";
  });

  markCurrent(rows, made);
  markCurrent(play.querySelectorAll(".trail"), made);
  const current = done[done.length - 1];
  play.classList.toggle("at-foul", Boolean(current) && current.classList.contains("marked"));

  const caption = play.querySelector("figcaption");
  caption.firstChild.textContent = current ? caption.dataset.after.replace("#", done.length) : caption.dataset.before;
  caption.querySelector("b").textContent = current ? current.dataset.total : 0;
}

function markCurrent(elements, made) {
  elements.forEach((element, i) => {
    element.classList.toggle("current", i === made - 1);
    element.classList.toggle("ahead", i >= made);
  });
}

function animate(stepper) {
  const dice = stepper.querySelectorAll(".dice li");
  const buttons = stepper.querySelectorAll("button");
  let made = 0;
  const target = where => ({ first: 0, back: Math.max(made - 1, 0), next: Math.min(made + 1, dice.length), last: dice.length })[where];
  const show = moves => {
    made = moves;
    markCurrent(dice, made);
    stepper.querySelectorAll(".play").forEach(play => showPlay(play, made));
    buttons.forEach(button => button.setAttribute("aria-disabled", target(button.dataset.go) === made));
  };

  buttons.forEach(button => button.addEventListener("click", () => show(target(button.dataset.go))));
  stepper.querySelectorAll("tbody tr").forEach(row => row.addEventListener("click", () => show(row.sectionRowIndex + 1)));
  stepper.classList.add("live");
  stepper.querySelector(".buttons").hidden = false;
  show(Number(stepper.dataset.start));
}

function heightInView(element) {
  const box = element.getBoundingClientRect();
  return Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
}

// The keys belong to the board that has the focus, if it is in view, and otherwise to the one most in view.
function activeStepper() {
  const focused = document.activeElement.closest(".live");
  if (focused && heightInView(focused) > 0) return focused;
  return [...document.querySelectorAll(".live")].sort((a, b) => heightInView(b) - heightInView(a))[0];
}

document.addEventListener("keydown", event => {
  const where = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
  if (where && !event.altKey && !event.metaKey) activeStepper()?.querySelector(`[data-go=${where}]`).click();
});

for (const stepper of document.querySelectorAll(".stepper")) {
  if (stepper.querySelector("tbody tr")) animate(stepper);
}
