// Steps two traces forward and back together. All text goes in as text, never as markup.
"use strict";
(() => {
  const root = document.getElementById("stepper");
  const {runs, sources} = JSON.parse(document.getElementById("traces").textContent);
  const sides = [...root.querySelectorAll(".side")];
  const runOf = side => runs[side.querySelector("select").selectedIndex];
  const lastStep = () => Math.max(...sides.map(side => runOf(side).states.length - 1));
  let step = 0;

  function fill(list, texts, currentIndex) {
    list.replaceChildren(...texts.map((text, index) => {
      const item = document.createElement("li");
      item.textContent = text;
      item.classList.toggle("current", index === currentIndex);
      return item;
    }));
  }

  function show(side) {
    const run = runOf(side);
    const state = run.states[Math.min(step, run.states.length - 1)];
    side.querySelector(".said").textContent = state.said;
    side.querySelector(".bytes").textContent = state.stack_bytes === null ? "" : `${state.stack_bytes} B`;
    fill(side.querySelector(".stack"), state.stack, state.stack.length - 1);
    fill(side.querySelector(".heap"), state.heap, -1);
    const first = Math.max(0, state.line - 5);
    const lines = state.line ? sources[run.strategy].split("\n").slice(first, first + 9) : [];
    fill(side.querySelector(".source"), lines, state.line - 1 - first);
  }

  function goTo(wanted) {
    step = Math.max(0, Math.min(wanted, lastStep()));
    root.querySelector("output").textContent = `Step ${step + 1} of ${lastStep() + 1}`;
    sides.forEach(show);
  }

  document.getElementById("back").addEventListener("click", () => goTo(step - 1));
  document.getElementById("forward").addEventListener("click", () => goTo(step + 1));
  root.addEventListener("change", () => goTo(0));
  document.addEventListener("keydown", event => {
    const change = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (change && event.target.tagName !== "SELECT" && !event.altKey) goTo(step + change);
  });
  root.hidden = false;
  goTo(0);
})();
