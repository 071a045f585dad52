// Runs inside a page or an app's frame, after axe-core.
window.access = {
  async violations(runOnly) {
    // Or a control that happens to lie under the sticky header would count as crowded.
    scrollTo({ top: 0, behavior: "instant" });
    const options = { runOnly, iframes: false, resultTypes: ["violations"] };
    const { violations } = await axe.run(document, options);
    return violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.target} ${node.failureSummary}`),
    );
  },

  layoutFaults() {
    const SPILL = 8; // pictures are further apart than this
    const found = [];
    const width = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
    for (const plot of document.querySelectorAll("svg:not(svg svg)")) {
      const texts = [...plot.querySelectorAll("text")].filter(
        (text) => text.textContent && text.checkVisibility(),
      );
      const room = (plot.closest("figure") ?? document.body).getBoundingClientRect();
      const boxes = texts.map((text) => text.getBoundingClientRect());
      for (const [i, box] of boxes.entries()) {
        const words = texts[i].textContent;
        if (parseFloat(getComputedStyle(texts[i]).fontSize) * texts[i].getScreenCTM().a < 12)
          found.push(`small: ${words}`);
        if (box.left < -1 || box.right > width + 1) found.push(`cut off: ${words}`);
        if (box.left < room.left - SPILL || box.right > room.right + SPILL)
          found.push(`outside its picture: ${words}`);
        // A text's box is taller than its letters, so a few pixels may be shared.
        const over = boxes.findIndex(
          (other, j) =>
            j > i &&
            Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 &&
            Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 7,
        );
        if (over >= 0) found.push(`overlap: ${words} and ${texts[over].textContent}`);
      }
    }
    return found;
  },
};
